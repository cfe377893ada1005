package dev.saveproof.fixes.load;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Purposes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The smallest cure for a failed load: make no state, where the saves skip a player without any.
 */
final class EarlyReturn {
  private EarlyReturn() {}

  static Patch patch(Loading loading, boolean kicks) {
    List<Attempt> attempts = loading.attemptsWithPlayer();
    Attempt attempt = attempts.get(0);
    NoSafeEdit.unless(
        attempts.size() == 1
            && !attempt.isUnprotected()
            && attempt.helper() == null
            && endsItsThread(attempt),
        "the callers go on after the load");
    Set<Variable> tables = tablesFilledAfter(attempt);
    for (Effect.Request write : loading.firstWrites()) {
      NoSafeEdit.unless(
          Way.to(write).stream().anyMatch(stop -> needsEntry(stop, tables)),
          "a write does not skip a player without state");
    }
    Draft draft = new Draft();
    Editor editor = draft.in(attempt.stop().site());
    Outcome outcome = new Outcome(draft, attempt);
    Block own = outcome.failureBlock();
    NoSafeEdit.unless(
        outcome.isKnownAtEnd() && (own == null || onlyLogsBeforeState(attempt, own, tables)),
        "the game has a branch of its own for a failure");
    String player = Objects.requireNonNull(PlayerRef.at(attempt.stop())).text();
    outcome.onFailure(
        Code.lines(
            kicks ? PlayerRef.kick(player, editor.style()) : "",
            Exits.giveUp(editor, attempt.stop().function())));
    return draft.patch("kick a player whose load fails, before there is anything to save");
  }

  /** Whether nothing runs after the loading function, so that nothing can miss the state. */
  private static boolean endsItsThread(Attempt attempt) {
    boolean isAbove = false;
    for (Way.Stop stop : Way.to(attempt.load())) {
      if (isAbove
          && !(stop.tree().parent(stop.node()) instanceof Stat.CallStatement
              && stop.tree().rest(stop.statement()).isEmpty())) {
        return false;
      }
      isAbove |= stop.site().equals(attempt.stop().site());
      if (isAbove && stop.isThreadBody()) {
        break;
      }
    }
    return attempt.load().trigger() == Trigger.JOIN
        && attempt.tree().loopAround(attempt.whole()) == null;
  }

  private static Set<Variable> tablesFilledAfter(Attempt attempt) {
    Set<Variable> tables = new HashSet<>();
    Set<Variable> filledBefore = new HashSet<>();
    for (Stat top : attempt.stop().function().body().statements()) {
      for (Stat.Assign assign : Nodes.own(top, Stat.Assign.class)) {
        Variable table = tableOf(attempt.tree(), assign.targets().get(0));
        if (table != null) {
          (assign.start() > attempt.whole().start() ? tables : filledBefore).add(table);
        }
      }
    }
    tables.removeAll(filledBefore);
    return tables;
  }

  private static @Nullable Variable tableOf(Tree tree, Expr entry) {
    return entry instanceof Expr.Index index ? tree.outline().variable(index.object()) : null;
  }

  /** Whether a call comes after a test of an entry of one of the tables, or in a loop over it. */
  private static boolean needsEntry(Way.Stop stop, Set<Variable> tables) {
    Tree tree = stop.tree();
    for (Stat outer : tree.statementsAround(stop.node())) {
      if (outer instanceof Stat.GenericFor loop
          && tables.contains(tree.outline().variable(PlayerRef.iterated(loop)))) {
        return true;
      }
      for (Stat statement : tree.run(tree.block(outer).statements().get(0), outer)) {
        if (statement instanceof Stat.If branch
            && Nodes.all(branch.clauses().get(0).condition(), Expr.class).stream()
                .anyMatch(part -> tables.contains(tableOf(tree, tree.resolved(part))))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean onlyLogsBeforeState(Attempt attempt, Block block, Set<Variable> tables) {
    Tree tree = attempt.tree();
    return block.statements().stream().allMatch(Purposes::isLog)
        && block.statements().stream()
            .allMatch(
                log ->
                    tree.before(log).stream().allMatch(Purposes::isLog)
                        && tree.statementsAround(log).size()
                            == tree.statementsAround(attempt.whole()).size() + 1)
        && tables.stream()
            .flatMap(table -> table.reads().stream())
            .noneMatch(
                read -> read.start() > attempt.whole().end() && read.start() < block.start());
  }
}
