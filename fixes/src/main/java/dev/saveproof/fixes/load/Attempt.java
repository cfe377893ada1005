package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashSet;
import java.util.List;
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
 */
record Attempt(
    Effect.Request load,
    Way.Stop stop,
    @Nullable Variable success,
    @Nullable Stat retries,
    @Nullable Attempt helper) {

  /** The innermost such place at which a condition holds. */
  static Attempt of(Effect.Request load, Predicate<Way.Stop> isSuitable) {
    NoSafeEdit.unless(
        load.context().inThread(Context.Kind.PCALL) != null || !load.context().isProtected(),
        "the load fails inside a promise");
    Context pcall = load.context().inThread(Context.Kind.PCALL);
    Attempt inner = null;
    for (Way.Stop stop : pcall == null ? Way.to(load) : Way.to(pcall)) {
      Tree tree = stop.tree();
      Attempt attempt;
      if (pcall == null) {
        attempt = new Attempt(load, stop, null, null, null);
      } else if (inner == null || inner.reportsOutcome()) {
        attempt = new Attempt(load, stop, tree.result(stop.node(), 0), retries(stop), null);
      } else {
        attempt = new Attempt(load, stop, null, retries(stop), inner);
      }
      if (isSuitable.test(stop) && !isRecursive(stop)) {
        return attempt;
      }
      if (stop.isThreadBody() || attempt.helper != null) {
        break;
      }
      inner = attempt;
    }
    throw new NoSafeEdit(
        "no function on the way to the load knows both its outcome and the player");
  }

  boolean isUnprotected() {
    return !load.context().isProtected();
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

  private static boolean isRecursive(Way.Stop stop) {
    Expr.Function function = stop.function();
    return function.name() != null
        && Nodes.within(function).stream()
            .map(Nodes::callee)
            .anyMatch(
                callee ->
                    callee.replaceFirst(".*[.:]", "").equals(function.name())
                        && isSelfCall(stop, callee));
  }

  private static boolean isSelfCall(Way.Stop stop, String callee) {
    Node declaration = stop.tree().parent(stop.function());
    return declaration instanceof Stat.GlobalFunction global
        ? callee.equals(Nodes.path(global.target()))
            || (callee.startsWith(":") && stop.function().isMethod())
        : callee.equals(stop.function().name());
  }
}
