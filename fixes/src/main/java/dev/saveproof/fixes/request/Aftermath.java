package dev.saveproof.fixes.request;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Exits;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Purposes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides what a caught failure must still skip, now that no error skips it. */
record Aftermath(Editor editor, Tree tree, List<Run> runs) {
  /** The jump that follows a failure; empty if the code can simply go on. */
  String exit(Run run, boolean isHoisted) {
    Stat last = run.last();
    List<Stat> rest = new ArrayList<>(tree.rest(last));
    if (isHoisted) {
      rest.add(0, run.first());
    }
    boolean isFinal = run.targets().stream().anyMatch(target -> !target.onFailure().isEmpty());
    boolean canGoOn = !isFinal && rest.stream().allMatch(next -> isIndependent(next, run));
    Stat loop = tree.loopAround(last);
    if (loop instanceof Stat.GenericFor each
        && (run.onlyWrites() || PlayerRef.listsPlayers(tree, each))) {
      return canGoOn ? "" : "continue";
    }
    Expr wait = loop instanceof Stat.While && !isPaging(run) ? period(loop) : null;
    if (wait != null) {
      return canGoOn
          ? ""
          : Code.lines(wait.start() > last.start() ? editor.copy(wait) : "", "continue");
    }
    Effect.Request request = run.targets().get(0).request();
    Expr.Function function = tree.function(last);
    if (request.trigger() == Trigger.RECEIPT
        && request.context().entry().function().site().equals(new Site(tree.unit(), function))
        && !tree.outline().mentions(function, "ReceiptDecision")) {
      return "return Enum.ProductPurchaseDecision.NotProcessedYet";
    }
    return canGoOn && loop == null ? "" : Exits.giveUp(editor, function);
  }

  /** The wait that paces a loop: the last one that is given a time. */
  private @Nullable Expr period(Stat loop) {
    List<Expr.Call> waits = new ArrayList<>(Nodes.own(loop, Expr.Call.class));
    waits.removeIf(
        call ->
            !Purposes.isWait(call)
                || !tree.meansTheSameAt(call, Nodes.body(loop).statements().get(0)));
    waits.sort(Comparator.comparingInt(call -> call.arguments().size()));
    return waits.isEmpty() ? null : Nodes.last(waits);
  }

  private static boolean isPaging(Run run) {
    return run.targets().stream()
        .anyMatch(target -> Nodes.callee(target.call()).endsWith(Operation.NEXT_PAGE.method()));
  }

  /** Whether a statement should run even after a failure. */
  private boolean isIndependent(Stat next, Run failed) {
    if (Purposes.isWait(next)) {
      return true;
    } else if (!failed.onlyWrites()
        || failed.targets().stream().anyMatch(Protection.Target::skipsRest)) {
      return false;
    } else if (failed.targets().stream().allMatch(target -> isRanking(target.request()))) {
      return !Purposes.isLog(next);
    }
    return Purposes.cleansUp(next)
        || runs.stream()
            .filter(Run::onlyWrites)
            .anyMatch(run -> run.statements().stream().anyMatch(own -> Nodes.same(own, next)));
  }

  /** Whether a request only copies a score to a leaderboard, which the game can do without. */
  static boolean isRanking(Effect.Request request) {
    return request.operation() == Operation.SET
        && !request.addresses().isEmpty()
        && request.addresses().stream().allMatch(Address::isOrdered);
  }
}
