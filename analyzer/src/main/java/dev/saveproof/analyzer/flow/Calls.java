package dev.saveproof.analyzer.flow;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Links calls to what they call. */
final class Calls {
  /** How often one call may pass itself on, as {@code task.spawn(pcall, f)} does twice. */
  private static final int MAX_DEPTH = 3;

  private final Graph graph;
  private final Set<Site> requests = new LinkedHashSet<>();
  private final Set<Site> guessed = new HashSet<>();

  Calls(Graph graph) {
    this.graph = graph;
  }

  /** The calls found so far that make a request. */
  Set<Site> requests() {
    return requests;
  }

  void activate(CallSite call) {
    UnitGraph unit = call.graph;
    Tuple arguments = unit.tuple(Syntax.arguments(call.expr));
    for (Expr argument : Syntax.arguments(call.expr)) {
      noteHandover(unit.slot(argument), call.site);
    }
    Invocation invocation = new Invocation(call, arguments, call, 0);
    if (call.expr instanceof Expr.MethodCall method) {
      Slot receivers = unit.slot(method.object());
      graph.solver.derive(
          call.demand, receivers, receiver -> dispatch(receiver, method.name(), invocation));
      assumeServiceIfUnknown(receivers, method.name(), invocation);
    } else {
      invoke(unit.slot(((Expr.Call) call.expr).callee()), invocation);
    }
  }

  /** Whatever cannot be followed and has a {@code GetDataStore} is the service. */
  private void assumeServiceIfUnknown(
      @Nullable Slot receivers, String name, Invocation invocation) {
    Method method = Method.named(name);
    if (receivers != null && (method == Method.STORE || method == Method.ORDERED_STORE)) {
      graph.solver.want(receivers);
      graph.solver.lastResort(
          () -> {
            if (receivers.things.isEmpty()) {
              dispatch(graph.things.engine("DataStoreService"), name, invocation);
            }
          });
    }
  }

  void noteHandover(@Nullable Slot value, Site site) {
    graph.solver.watch(
        value,
        thing -> {
          if (thing instanceof FunctionThing function) {
            function.handovers.add(site);
          }
        });
  }

  void invoke(@Nullable Slot callees, Invocation invocation) {
    if (invocation.depth() <= MAX_DEPTH) {
      graph.solver.derive(invocation.call().demand, callees, callee -> apply(callee, invocation));
    }
  }

  private void dispatch(Thing receiver, String name, Invocation invocation) {
    Operation operation = Things.requestOn(receiver, name);
    if (operation != null) {
      request(operation, invocation);
    } else if (receiver instanceof TableThing table) {
      Slot self = new Slot();
      graph.solver.add(self, table);
      Invocation withSelf =
          new Invocation(
              invocation.call(),
              invocation.arguments().after(self),
              invocation.results(),
              invocation.depth());
      graph.solver.derive(
          invocation.call().demand,
          table.lookup(name, graph.modules),
          callee -> {
            apply(callee, withSelf);
            if (callee instanceof FunctionThing function && function.takesSelf()) {
              graph.solver.add(
                  graph.of(function.unit()).slot(function.syntax().parameters().get(0)), table);
            }
          });
    } else {
      new EngineFlows(graph, invocation).call(receiver, name);
    }
  }

  private void apply(Thing callee, Invocation invocation) {
    if (callee instanceof FunctionThing function) {
      enter(function, invocation);
    } else if (!invocation.call().link(callee, invocation.depth())) {
      return;
    } else if (callee instanceof Thing.RequestMethod method) {
      request(
          method.operation(),
          invocation.passedOn(invocation.arguments().drop(1), invocation.results()));
    } else if (callee instanceof Thing.Standard standard) {
      new BuiltinFlows(graph, invocation).call(Builtin.named(standard.name()));
    } else if (callee instanceof Thing.External external) {
      new EngineFlows(graph, invocation).callExternal(external, external.member());
    } else if (callee instanceof Thing.Engine method
        && Method.named(method.name()) != Method.OTHER) {
      // As in pcall(service.GetDataStore, service, name).
      Invocation call = invocation.passedOn(invocation.arguments().drop(1), invocation.results());
      graph.solver.derive(
          invocation.call().demand,
          invocation.arguments().at(0),
          receiver -> new EngineFlows(graph, call).call(receiver, method.name()));
    } else if (callee instanceof TableThing table) {
      graph.solver.derive(
          invocation.call().demand,
          table.metatables,
          metatable -> {
            if (metatable instanceof TableThing meta && invocation.call().link(meta, 1)) {
              invoke(
                  meta.cell("__call"),
                  invocation.passedOn(
                      invocation.arguments().after(table.family), invocation.results()));
            }
          });
    }
  }

  private void enter(FunctionThing function, Invocation invocation) {
    UnitGraph callee = graph.of(function.unit());
    function.calls.add(invocation.call().site);
    invocation.call().callees.add(function);
    List<Local> parameters = function.syntax().parameters();
    if (!invocation.call().link(function, invocation.depth())) {
      // Only the receiver differs from last time.
      if (!function.syntax().isMethod()
          && !parameters.isEmpty()
          && invocation.call().expr instanceof Expr.MethodCall) {
        graph.solver.connect(invocation.arguments().at(0), callee.slot(parameters.get(0)));
      }
      return;
    }
    // A loader's `pcall(module.Init, module)` would hand every module to every Init.
    int first = function.syntax().isMethod() ? 1 : 0;
    for (int i = first; i < parameters.size(); i++) {
      graph.solver.connect(invocation.arguments().at(i), callee.slot(parameters.get(i)));
    }
    for (int i = 0; function.syntax().isVariadic() && i < Tuple.TAIL; i++) {
      graph.solver.connect(
          invocation.arguments().at(parameters.size() + i), callee.varargs(function));
    }
    if (!callee.outline.routine(function.syntax()).returns().isEmpty()) {
      graph.modules.passResult(callee.result(function, 0), invocation);
      for (int i = 1; i < Tuple.TAIL; i++) {
        graph.solver.connect(callee.result(function, i), invocation.results().at(i));
      }
    }
  }

  private void request(Operation operation, Invocation invocation) {
    requests.add(invocation.call().site);
    Slot result = invocation.results().at(0);
    if (operation.returnsPages() && result != null) {
      graph.solver.add(result, graph.things.pages);
    }
    if (operation == Operation.UPDATE) {
      invoke(invocation.arguments().at(1), invocation.passedOn(Tuple.NONE, invocation.results()));
    }
  }

  /**
   * Takes calls of an exported function's name, on receivers that cannot be followed, as its own.
   */
  void guessCallers(FunctionThing function) {
    String name = function.name();
    if (name == null
        || !function.isExported
        || Method.named(name) != Method.OTHER
        || Operation.named(name) != null
        || name.equals("new")
        || !guessed.add(function.site())) {
      return;
    }
    for (Site use : graph.program.uses(name)) {
      CallSite call = graph.callThrough(use);
      Slot receivers =
          graph.of(use.unit()).slot(Objects.requireNonNull(Syntax.objectOf(use.node())));
      if (call == null
          || receivers == null
          || (call.expr instanceof Expr.MethodCall) != function.takesSelf()) {
        continue;
      }
      graph.solver.want(receivers);
      graph.solver.lastResort(
          () -> {
            if (isUnfollowed(receivers)) {
              Tuple arguments = call.graph.tuple(Syntax.arguments(call.expr));
              enter(
                  function,
                  new Invocation(
                      call, function.takesSelf() ? arguments.after(null) : arguments, call, 0));
            }
          });
    }
  }

  private static boolean isUnfollowed(Slot receivers) {
    for (Thing thing : receivers.snapshot()) {
      if (!(thing instanceof Thing.External external && external.library() == null)) {
        return false;
      }
    }
    return true;
  }
}
