package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Frame;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Finds what a call calls, and walks into the game's own functions. */
final class Invoker {
  private final Walker walker;
  private final Bounds bounds;

  Invoker(Walker walker) {
    this.walker = walker;
    bounds = new Bounds(walker);
  }

  void forgetCalls() {
    bounds.reset();
  }

  boolean isOverBudget() {
    return bounds.isOverBudget();
  }

  Values call(Expr node) {
    if (walker.frame.unit().outline().declaresClass(node)) {
      return Values.of(Value.of(walker.world.sharedTables(walker.site(node)).get(0)));
    }
    String method = node instanceof Expr.MethodCall call ? call.name() : null;
    Expr source =
        node instanceof Expr.MethodCall call ? call.object() : ((Expr.Call) node).callee();
    Value target = sharpened(source, walker.isRelevant(node));
    Call call =
        new Call(walker.site(node), target, method, arguments(Syntax.arguments(node), node));
    if (!walker.isAlive) {
      return Values.NONE;
    }
    if (walker.world.relevance.isGoal(call.site())) {
      walker.emit(new Effect.Reached(walker.context, call.site()));
    }
    walker.plan.onCall(call);
    Values results =
        method == null
            ? invoke(call.site(), target, call.arguments())
            : method(call.site(), target, method, call.arguments());
    return walker.isAlive ? walker.plan.onResults(call, results) : results;
  }

  Values arguments(List<Expr> exprs, Node user) {
    boolean isRelevant = walker.isRelevant(user);
    return walker.evaluator.values(exprs, expr -> sharpened(expr, isRelevant));
  }

  /** A value with the stores and functions that the flow analysis knows where the walk does not. */
  private Value sharpened(Expr expr, boolean matters) {
    Value value = walker.evaluator.value(expr);
    if (!matters
        || !value.isVague()
        || value.has(Atom.Store.class)
        || (value.has(Atom.Closure.class) && !value.isFull())) {
      return value;
    }
    List<Thing> things = new ArrayList<>();
    for (Thing thing : walker.world.flow.things(walker.frame.unit(), expr)) {
      if (thing instanceof FunctionThing && isUnsupplied(expr, value)) {
        continue;
      }
      if (thing instanceof FunctionThing function
          ? walker.world.relevance.includes(function) || !value.isFull()
          : thing instanceof Thing.Store
              || thing instanceof Thing.Pages
              || thing instanceof Thing.RequestMethod
              || thing instanceof Thing.External) {
        things.add(thing);
      }
    }
    return walker.world.valueOf(things).or(value);
  }

  Values method(Site site, Value receiver, String name, Values arguments) {
    if (!walker.heap.canIndex(receiver)) {
      return Values.NONE;
    }
    Operation operation = Operation.named(name);
    if (operation != null
        && walker.world.relevance.requests().contains(site)
        && Requests.canReceive(receiver, operation)) {
      return new Requests(walker, site).request(operation, receiver, arguments);
    }
    List<Supplier<Values>> options = new ArrayList<>();
    Value others = Value.NONE.marked(receiver.marks());
    for (Atom atom : receiver.truthy().atomArray()) {
      Value self = Value.of(atom).marked(receiver.marks());
      if (atom instanceof Obj obj && obj.kind() == Obj.Kind.TABLE) {
        Value member = walker.heap.read(self, Value.of(name));
        if (member.has(Atom.Closure.class) || member.has(Atom.Named.class)) {
          options.add(() -> invoke(site, member, arguments.after(self)));
        } else {
          others = others.or(Value.SOME);
        }
      } else if (atom instanceof Obj obj && obj.kind() == Obj.Kind.PROMISE) {
        options.add(() -> new Promises(walker, site).method(obj, name, arguments));
      } else if (atom instanceof Atom.Named named
          && named.thing() instanceof Thing.External external) {
        options.add(() -> new LibraryCalls(walker, site).call(external, name, arguments));
      } else {
        others = others.or(self);
      }
    }
    if (options.isEmpty() || others.has(Obj.class) || receiver.isFull()) {
      Value rest = others.isNone() ? Value.SOME : others;
      options.add(() -> unfollowedMethod(site, rest, name, arguments));
    }
    return walker.eachOf(options, Supplier::get);
  }

  private Values unfollowedMethod(Site site, Value receiver, String name, Values arguments) {
    Method method = Method.named(name);
    boolean canBeOwn =
        method == Method.OTHER
            || (walker.isRelevant(site.node()) && method != Method.FIRE && method != Method.INVOKE);
    Value own = receiver.isVague() && canBeOwn ? calleesOf(site) : Value.NONE;
    return own.isNone()
        ? new EngineCalls(walker, site).call(receiver, name, arguments)
        : invoke(site, own, arguments.after(Value.SOME.marked(receiver.marks())));
  }

  /** The functions that the flow analysis says a call runs; the relevant ones, if there are any. */
  Value calleesOf(Site site) {
    List<Thing> all = new ArrayList<>();
    List<Thing> relevant = new ArrayList<>();
    if (Syntax.isCall(site.node())) {
      for (FunctionThing callee : walker.world.flow.callees(site.unit(), (Expr) site.node())) {
        (walker.world.relevance.includes(callee) ? relevant : all).add(callee);
      }
    }
    walker.spend(all.size() + relevant.size());
    return walker.world.valueOf(relevant.isEmpty() ? all : relevant);
  }

  Values invoke(Site site, Value callee, Values arguments) {
    if (!walker.heap.canIndex(callee)) {
      return Values.NONE;
    }
    List<Atom> targets = new ArrayList<>();
    for (Atom atom : callee.atomArray()) {
      if (atom instanceof Atom.Closure
          || atom instanceof Atom.Named
          || atom instanceof Atom.Settler) {
        targets.add(atom);
      }
    }
    if (targets.isEmpty()) {
      return invokeUnknown(site, callee, arguments);
    }
    return targets.size() == 1
        ? invoke(site, targets.get(0), arguments)
        : walker.eachOf(targets, target -> invoke(site, target, arguments));
  }

  private Values invokeUnknown(Site site, Value callee, Values arguments) {
    if (callee.truthy().single() instanceof Obj member
        && member.source() != null
        && member.isInstance()) {
      // As in pcall(service.Method, service).
      return new EngineCalls(walker, site)
          .call(arguments.first(), member.name(), arguments.drop(1));
    }
    Value known =
        site.node() instanceof Expr.Call call && isUnsupplied(call.callee(), callee)
            ? Value.NONE
            : calleesOf(site);
    if (known.has(Atom.Closure.class)) {
      return invoke(
          site,
          known,
          callee.has(Obj.class) && !callee.isVague() ? arguments.after(callee) : arguments);
    }
    return unknownCall(site, arguments);
  }

  /** A call of something unknown, which may run any function that it is given, in any way. */
  Values unknownCall(Site site, Values arguments) {
    long[] returned = {0};
    for (int i = 0; i < arguments.size(); i++) {
      Value argument = arguments.get(i);
      if (argument.has(Atom.Closure.class) && walker.isRelevant(site.node())) {
        walker.threads.start(
            Context.Kind.HANDOVER,
            site,
            () -> returned[0] |= invoke(site, argument, Values.unknown(0)).marks(),
            null);
      }
    }
    return unfollowed(arguments).marked(returned[0]);
  }

  Values unfollowed(Values arguments) {
    walker.plan.onEscape(arguments);
    long marks = 0;
    for (int i = 0; i < arguments.size(); i++) {
      marks |= arguments.get(i).has(walker.world.player.atoms().get(0)) ? Marks.USER : 0;
      marks |=
          walker.plan.skims()
              ? arguments.get(i).marks()
              : walker.memory.deepMarks(arguments.get(i));
    }
    return Values.unknown(marks);
  }

  private Values invoke(Site site, Atom target, Values arguments) {
    if (target instanceof Atom.Closure closure) {
      Value plain = Value.of(closure.wrappedIn(Atom.Closure.Wrapping.NONE));
      return switch (closure.wrapping()) {
        case NONE -> follow(closure, arguments, site);
        case PROMISE -> new Promises(walker, site).attempt(plain, arguments);
        case THREAD -> {
          walker.threads.spawn(site, plain, arguments, null);
          yield Values.unknown(0);
        }
      };
    }
    if (target instanceof Atom.Settler settler) {
      new Promises(walker, site).settle(settler.promise(), settler.resolves(), arguments);
      return Values.NONE;
    }
    Thing thing = ((Atom.Named) target).thing();
    if (thing instanceof Thing.Standard standard) {
      return new BuiltinCalls(walker, site).call(standard.name(), arguments);
    }
    if (thing instanceof Thing.RequestMethod method) {
      return new Requests(walker, site)
          .request(method.operation(), arguments.first(), arguments.drop(1));
    }
    return thing instanceof Thing.External external
        ? new LibraryCalls(walker, site).call(external, external.member(), arguments)
        : unfollowed(arguments);
  }

  private Values follow(Atom.Closure closure, Values arguments, Site site) {
    Site copier = closure.function().deepCopyConstructor();
    if (copier != null) {
      Value original = arguments.get(closure.function().syntax().isMethod() ? 1 : 0);
      return Values.of(new DeepCopy(walker, copier).of(original));
    }
    if (!bounds.allow(closure.function(), arguments, site)) {
      return unfollowed(arguments);
    }
    Supplier<Values> walk =
        () -> bounds.spend(closure.function(), () -> begin(closure, arguments, site));
    boolean isSummarised =
        walker.skims() && !walker.isQuiet() && walker.world.relevance.includes(closure.function());
    return isSummarised
        ? walker.world.summaries.call(walker, closure, arguments, site, walk)
        : walk.get();
  }

  /** Walks a function's body, whatever the bounds. */
  Values begin(Atom.Closure closure, Values arguments, Site site) {
    FunctionThing function = closure.function();
    Frame outerFrame = walker.frame;
    Context outerContext = walker.context;
    Junction outerReturns = walker.executor.returns;
    long guard = walker.guard;
    Junction returns = new Junction(walker);
    boolean runsOnce =
        outerFrame.runsOnce() && !outerContext.isInLoop() && !walker.plan.isolatesScripts();
    List<Local> parameters = function.syntax().parameters();
    walker.frame =
        function.isScript() && !walker.plan.isolatesScripts()
            ? walker.world.frame(function)
            : walker.memory.adopt(
                new Frame(
                    function,
                    closure.parent(),
                    arguments.drop(parameters.size()),
                    runsOnce,
                    bounds.sideDepthOf(function)));
    walker.context = outerContext.calling(function, site, new Restart.Call(closure, arguments));
    walker.executor.returns = returns;
    walker.plan.onEnter(function);
    if (walker.transform != null) {
      walker.transform.add(function);
    }
    for (int i = 0; i < parameters.size(); i++) {
      walker.variables.receive(
          parameters.get(i),
          i == 0 && function.takesSelf() ? self(function, arguments.first()) : arguments.get(i));
    }
    walker.executor.run(function.syntax().body());
    walker.frame = outerFrame;
    walker.context = outerContext;
    walker.executor.returns = outerReturns;
    long decidedBy = walker.guard & ~guard;
    walker.guard = guard;
    return returns
        .close(Values.NONE)
        .marked(decidedBy & ~(Marks.DEFAULTED | Marks.STORED | Marks.LOADED));
  }

  /** A loader that calls {@code m.Init(m)} for every m gives each method only its own table. */
  private Value self(FunctionThing function, Value given) {
    if (given.truthy().single() instanceof Obj) {
      return given;
    }
    Variable self = function.unit().outline().variable(function.syntax().parameters().get(0));
    List<Thing> things = walker.world.flow.things(function.unit(), self);
    Value kept = Value.NONE;
    for (Atom atom : given.atomArray()) {
      if (atom instanceof Obj obj
          && obj.kind() == Obj.Kind.TABLE
          && things.contains(walker.world.thingOf(obj))) {
        kept = kept.or(Value.of(obj));
      }
    }
    kept = kept.isNone() ? walker.world.valueOf(things) : kept;
    return kept.isNone() ? given : kept.marked(given.marks());
  }

  /** What other callers pass for such a callback is walked when they are. */
  private static boolean isUnsupplied(Expr expr, Value value) {
    return expr instanceof Expr.LocalRef && value.hasMark(Marks.UNSUPPLIED);
  }
}
