package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.fixes.source.Branches;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The place on the way to a load where the code learns whether it worked.
 *
 * @param success the variable that says so; absent if the request throws here, or if {@code helper}
 *     keeps the outcome to itself
 * @param retries the loop that repeats a failed attempt
 * @param helper the attempt in the function called here, if that must be made to report its outcome
 * @param isUnprotected whether a failure arrives here as an error that nothing catches
 * @param recursion the call with which this function retries
 */
record Attempt(
    Effect.Request load,
    Way.Stop stop,
    @Nullable Variable success,
    @Nullable Stat retries,
    @Nullable Attempt helper,
    boolean isUnprotected,
    @Nullable Expr recursion) {

  /** The innermost such place at which a condition holds. */
  static Attempt of(Analysis analysis, Effect.Request load, Predicate<Way.Stop> isSuitable) {
    Attempt inner = null;
    for (Way.Stop stop : Way.to(load)) {
      boolean catches = Nodes.callee(stop.node()).endsWith("pcall");
      Expr recursion = recursion(analysis, stop);
      Attempt attempt;
      if (!catches && (inner == null || inner.throwsOnFailure())) {
        attempt = new Attempt(load, stop, null, null, null, true, recursion);
      } else if (catches && inner != null && !inner.throwsOnFailure()) {
        break;
      } else if (catches || inner == null || inner.reportsOutcome()) {
        attempt =
            new Attempt(
                load,
                stop,
                stop.tree().result(stop.node(), 0),
                retries(stop),
                null,
                false,
                recursion);
      } else {
        attempt = new Attempt(load, stop, null, retries(stop), inner, false, recursion);
      }
      boolean isCaughtAbove = attempt.isUnprotected && stop.context().isProtected();
      boolean isHandedUp = stop.statement() instanceof Stat.Return && !attempt.isUnprotected;
      if (!isCaughtAbove && !isHandedUp && isSuitable.test(stop)) {
        return attempt;
      } else if (stop.isThreadBody() || attempt.helper != null) {
        break;
      }
      inner = attempt;
    }
    throw new NoSafeEdit(
        load.context().thread().kind() == Context.Kind.PROMISE
            ? "the load fails inside a promise"
            : "no function on the way to the load knows both its outcome and the player");
  }

  /** Whether the function ends in an error when the load has failed for good. */
  private boolean throwsOnFailure() {
    if (isUnprotected || success == null) {
      return isUnprotected;
    }
    Branches branches = new Branches(tree(), success);
    return stop.function().body().statements().stream()
        .flatMap(statement -> Nodes.own(statement, Stat.CallStatement.class).stream())
        .anyMatch(
            call ->
                Nodes.callee(call).equals("error")
                    && call.start() > statement().start()
                    && (!branches.canRun(call, true)
                        || (retries != null && tree().statementsAround(call).size() == 1)));
  }

  /** The first statement of the function at which the player is known. */
  Stat start() {
    Variable player = Objects.requireNonNull(PlayerRef.at(stop)).root();
    return stop.function().body().statements().stream()
        .filter(statement -> tree().visible(statement).containsValue(player))
        .filter(
            statement ->
                tree()
                    .jumpsOutOf(
                        tree().run(statement, tree().statementIn(stop.function().body(), whole())))
                    .stream()
                    .allMatch(jump -> jump.start() > whole().start()))
        .filter(statement -> tree().statementsAround(whole()).size() == 1)
        .findFirst()
        .orElse(whole());
  }

  Tree tree() {
    return stop.tree();
  }

  Stat statement() {
    return stop.statement();
  }

  /** The statement after which the load is over. */
  Stat whole() {
    return retries == null ? statement() : retries;
  }

  private boolean reportsOutcome() {
    List<Expr> results = Exits.firstResults(tree(), stop.function());
    return Exits.returnsSuccess(tree(), stop.function())
        || (results.size() == 1 && Nodes.same(results.get(0), stop.node()));
  }

  private static @Nullable Stat retries(Way.Stop stop) {
    Tree tree = stop.tree();
    Stat loop = tree.loopAround(stop.node());
    if (!(loop instanceof Stat.GenericFor each)) {
      return loop;
    }
    Set<Variable> used = new HashSet<>();
    tree.sources(stop.node()).forEach(source -> used.addAll(tree.variables(source)));
    boolean goesThroughKeys =
        each.variables().stream().anyMatch(local -> used.contains(tree.outline().variable(local)));
    return goesThroughKeys ? null : loop;
  }

  private static @Nullable Expr recursion(Analysis analysis, Way.Stop stop) {
    Flow flow = analysis.world().flow();
    FunctionThing function = flow.owner(stop.site());
    return function.isScript()
        ? null
        : flow.callers(function).stream()
            .filter(
                call -> function.site().contains(call) && call.node().start() > stop.node().end())
            .map(call -> (Expr) call.node())
            .findFirst()
            .orElse(null);
  }
}
