package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;

/** Follows results into calls, and parameters out to their arguments. */
final class CallOrigins {
  private static final int MAX_CALLERS = 64;
  private static final int MAX_CALLEES = 8;
  private static final int MAX_TAIL_CALLS = 2;

  /** Other signals whose first argument is a player. */
  private static final List<String> GIVEN_PLAYER =
      List.of(
          "Triggered", "MouseClick", "PromptPurchaseFinished", "PromptGamePassPurchaseFinished");

  private final Origins origins;
  private final Flow flow;

  CallOrigins(Origins origins) {
    this.origins = origins;
    flow = origins.flow;
  }

  /** The callee or receiver, and then the written arguments. */
  private static List<Expr> parts(Term call) {
    List<Expr> parts = new ArrayList<>();
    parts.add(
        call.node() instanceof Expr.MethodCall method
            ? method.object()
            : ((Expr.Call) call.node()).callee());
    parts.addAll(Syntax.arguments((Expr) call.node()));
    return parts;
  }

  /** One of the {@link #parts}, the last of which may give several values. */
  List<Origin> argument(Term call, int index) {
    List<Expr> parts = parts(call);
    int last = parts.size() - 1;
    if (index <= last) {
      return origins.of(call.at(parts.get(index)));
    }
    return last > 0 && canGive(call, parts.get(last), index - last, 0)
        ? origins.of(call.at(parts.get(last), index - last))
        : List.of(Origin.of(Origin.Kind.ABSENT, call));
  }

  /** Whether the last of a list of expressions can have a value at a position past its first. */
  private boolean canGive(Term near, Expr last, int position, int depth) {
    if (!Syntax.isCall(last) || depth > MAX_TAIL_CALLS) {
      return Syntax.hasManyValues(last);
    }
    String builtin =
        last instanceof Expr.Call call ? Globals.nameOf(near.outline(), call.callee()) : null;
    if (builtin != null) {
      return Builtin.named(builtin) != Builtin.TO_TEXT && Builtin.named(builtin) != Builtin.FORMAT;
    }
    List<FunctionThing> callees = flow.callees(near.unit(), last);
    for (FunctionThing callee : callees) {
      for (Stat.Return result : callee.returns()) {
        int end = result.values().size() - 1;
        if (end >= position
            || (end >= 0
                && canGive(
                    Term.of(callee.site()), result.values().get(end), position - end, depth + 1))) {
          return true;
        }
      }
    }
    return callees.isEmpty() && !"format".equals(near.outline().memberName(last));
  }

  /** Which of the parts runs in the end, past the builtins that only pass it on. */
  int calleeIndex(Term call) {
    List<Expr> parts = parts(call);
    int index = 0;
    while (call.node() instanceof Expr.Call && index < parts.size()) {
      String name = Globals.nameOf(call.outline(), parts.get(index));
      switch (name == null ? Builtin.PURE : Builtin.named(name)) {
        case PCALL, XPCALL, SPAWN, DEFER -> index++;
        case DELAY -> index += 2;
        default -> {
          return index == 0 && "try".equals(call.outline().memberName(parts.get(0))) ? 1 : index;
        }
      }
    }
    return index;
  }

  /** Which of the parts that function gets first. */
  int firstArgument(Term call) {
    if (call.node() instanceof Expr.MethodCall method) {
      Method kind = Method.named(method.name());
      return kind == Method.FIRE || kind == Method.INVOKE ? 1 : 0;
    }
    return calleeIndex(call) + (Syntax.isCallOf(call.node(), "xpcall") ? 2 : 1);
  }

  List<Origin> result(Term call) {
    if (call.node() instanceof Expr.MethodCall method) {
      return methodResult(call, method);
    }
    String name = Globals.nameOf(call.outline(), ((Expr.Call) call.node()).callee());
    if (name == null) {
      return resultOfCallee(call, 0);
    }
    return switch (Builtin.named(name)) {
      case PCALL, XPCALL ->
          call.position() == 0
              ? List.of(Origin.of(Origin.Kind.STATUS, call))
              : resultOfCallee(call.at(call.node(), call.position() - 1), calleeIndex(call));
      case SET_METATABLE, ASSERT, SAME, CLONE, PAIRS -> argument(call, 1);
      case REQUIRE -> origins.tables().byFlow(call);
      case REMOVE, RAW_GET, UNPACK -> origins.tables().anyItem(call, argument(call, 1));
      default -> List.of(Origin.of(Origin.Kind.BUILTIN, call, name));
    };
  }

  private List<Origin> resultOfCallee(Term call, int index) {
    List<FunctionThing> callees = new ArrayList<>();
    for (Origin callee : argument(call, index)) {
      if (callee.written() instanceof Expr.Function syntax) {
        callees.add(flow.function(callee.term().unit(), syntax));
      } else if (Operation.named(callee.name()) != null) {
        return List.of(Origin.of(Origin.Kind.LOADED, call, callee.name()));
      } else if (callee.kind() == Origin.Kind.MEMBER && isCodec(callee.name())) {
        return argument(call, index + 2);
      }
    }
    return results(
        callees.isEmpty() ? flow.callees(call.unit(), (Expr) call.node()) : callees, call);
  }

  private static boolean isCodec(String method) {
    return Method.named(method) == Method.DECODE || Method.named(method) == Method.ENCODE;
  }

  private List<Origin> methodResult(Term call, Expr.MethodCall method) {
    if (Operation.named(method.name()) != null && isOnStore(call, method)) {
      return List.of(Origin.of(Origin.Kind.LOADED, call, method.name()));
    }
    if (isCodec(method.name())) {
      return argument(call, 1);
    }
    if (Method.named(method.name()) == Method.FIND_PLAYER) {
      return List.of(Origin.of(Origin.Kind.PLAYER, call));
    }
    List<FunctionThing> callees = flow.callees(call.unit(), method);
    return callees.isEmpty()
        ? origins.tables().byFlowOr(Origin.of(Origin.Kind.METHOD, call, method.name()))
        : results(callees, call);
  }

  private boolean isOnStore(Term call, Expr.MethodCall method) {
    for (Thing thing : flow.things(call.unit(), method.object())) {
      if (thing instanceof Thing.Store) {
        return true;
      }
    }
    return false;
  }

  private List<Origin> results(List<FunctionThing> callees, Term call) {
    if (callees.isEmpty() || callees.size() > MAX_CALLEES) {
      return origins.tables().byFlow(call);
    }
    List<Origin> results = new ArrayList<>();
    for (FunctionThing callee : callees) {
      results.addAll(results(callee, call));
    }
    return results;
  }

  List<Origin> results(FunctionThing callee, Term call) {
    int copied = origins.tables().copiedParameter(callee);
    if (copied >= 0) {
      return argument(call, firstArgument(call) + copied);
    }
    if (call.scope().from(callee.unit(), callee.syntax()) != null) {
      return List.of(); // A recursive call gives what the other returns give.
    }
    Term body = new Term(callee.site(), 0, call.scope().calling(callee, call.site()));
    List<Origin> results = new ArrayList<>();
    for (Stat.Return result : callee.returns()) {
      Write write = Write.of(result, result.values(), call.position());
      Expr value = write.value();
      if (value != null) {
        results.addAll(origins.of(body.at(value, write.position())));
      }
    }
    return results;
  }

  /** What a function gets at a position: in the call that is under way, or else in any. */
  List<Origin> parameter(Term syntax, int index) {
    FunctionThing function = flow.function(syntax.unit(), (Expr.Function) syntax.node());
    Scope bound = syntax.scope().from(syntax.unit(), function.syntax());
    if (bound != null) {
      return passed(bound.call(), function, index);
    }
    if (index == 0 && function.takesSelf()) {
      return origins.tables().ofSelf(syntax);
    }
    List<Origin> given = new ArrayList<>();
    List<Site> callers = flow.callers(function);
    for (Site caller : callers.subList(0, Math.min(callers.size(), MAX_CALLERS))) {
      boolean isDoubtful = isOneOfSeveral(caller, function) || firesAnyEvent(caller);
      for (Origin value : passed(Term.of(caller), function, index)) {
        given.add(isDoubtful ? value.picked() : value);
      }
    }
    for (Site handover : flow.handovers(function)) {
      String signal = Signals.nameOf(handover);
      if (signal != null && (callers.isEmpty() || Trigger.ofMember(signal) != Trigger.EVENT)) {
        given.add(fromEngine(syntax, signal, index));
      }
    }
    if (function.isKnitRemote()) {
      given.add(fromEngine(syntax, "OnServerInvoke", index - (function.takesSelf() ? 1 : 0)));
    }
    return given.isEmpty() && callers.isEmpty() ? List.of(fromEngine(syntax, "", index)) : given;
  }

  /**
   * Whether a call of another method may only seem to run a function, as one of many in a table.
   */
  private boolean isOneOfSeveral(Site caller, FunctionThing function) {
    return caller.node() instanceof Expr.MethodCall call
        && function.name() != null
        && !call.name().equals(function.name())
        && Method.named(call.name()) == Method.OTHER
        && Operation.named(call.name()) == null;
  }

  /**
   * A helper that passes its arguments on to an event that it is told of seems to fire them all.
   */
  private boolean firesAnyEvent(Site caller) {
    return caller.node() instanceof Expr.MethodCall call
        && Method.named(call.name()) == Method.FIRE
        && !call.arguments().isEmpty()
        && call.arguments().get(call.arguments().size() - 1) instanceof Expr.Varargs
        && flow.callees(caller.unit(), call).size() > 1;
  }

  private static Origin fromEngine(Term function, String signal, int index) {
    Term parameter = new Term(function.site(), index, Scope.ANY);
    Trigger trigger = Trigger.ofMember(signal);
    if (index == 0
        && (trigger == Trigger.JOIN
            || trigger == Trigger.LEAVE
            || trigger == Trigger.REMOTE
            || GIVEN_PLAYER.contains(signal))) {
      return Origin.of(Origin.Kind.PLAYER, parameter);
    }
    return Origin.of(
        trigger == Trigger.REMOTE ? Origin.Kind.CLIENT : Origin.Kind.PARAMETER, parameter, signal);
  }

  private List<Origin> passed(Term call, FunctionThing function, int index) {
    if (!Syntax.isCall(call.node())
        || isNamesake(call, function)
        || isOnAnotherModule(call, function)) {
      return List.of(Origin.of(Origin.Kind.UNKNOWN, call));
    }
    List<Expr> parts = parts(call);
    int callee = calleeIndex(call);
    for (int i = callee + 1; i < parts.size(); i++) {
      // It is a callback, which gets what the callee chooses to give it.
      if (flow.things(call.unit(), parts.get(i)).contains(function)
          && (call.node() instanceof Expr.MethodCall
              || !flow.things(call.unit(), parts.get(callee)).contains(function))) {
        return List.of(
            isUpdate(call)
                ? Origin.of(Origin.Kind.LOADED, call)
                : fromEngine(Term.of(function.site()), "", index));
      }
    }
    return argument(call, firstArgument(call) + index);
  }

  /** Of several functions of one name, a call with a colon does not mean one that has no self. */
  private boolean isNamesake(Term call, FunctionThing function) {
    return call.node() instanceof Expr.MethodCall method
        && method.name().equals(function.name())
        && !function.takesSelf()
        && flow.callees(call.unit(), method).size() > 1;
  }

  /** A method of a module that cannot be followed is not one of the same name in another script. */
  private boolean isOnAnotherModule(Term call, FunctionThing function) {
    if (!(call.node() instanceof Expr.MethodCall method)
        || !(Globals.definitionOf(call.outline(), method.object()) instanceof Expr.Call require)
        || !Syntax.isCallOf(require, "require")
        || require.arguments().isEmpty()) {
      return false;
    }
    String module = call.outline().memberName(require.arguments().get(0));
    return require.arguments().get(0) instanceof Expr.Field
        && !function.unit().script().node().name().equals(module)
        && flow.things(call.unit(), method.object()).stream()
            .noneMatch(TableThing.class::isInstance);
  }

  private boolean isUpdate(Term call) {
    String update = Operation.UPDATE.method();
    if (call.node() instanceof Expr.MethodCall method) {
      return method.name().equals(update);
    }
    for (Origin callee : origins.callee(call)) {
      if (callee.name().equals(update)) {
        return true;
      }
    }
    return false;
  }
}
