package dev.saveproof.fixes.shutdown;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Mends {@code missing-leave-save} with what the timer or the shutdown does for each player. */
public final class SaveOnLeave implements Fix {
  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    List<Supplier<Patch>> ways = new ArrayList<>();
    for (Effect.Request write : Fix.requestsAt(analysis, findings.get(0))) {
      if (write.trigger() == Trigger.CLOSE || analysis.timers().timerOf(write) != null) {
        ways.add(() -> patch(analysis, Turn.of(write)));
      }
    }
    return ways;
  }

  private static Patch patch(Analysis analysis, Turn turn) {
    Draft draft = new Draft();
    Editor editor = draft.in(turn.site());
    Tree tree = editor.tree();
    // A handler that is there may clear the state, and handlers run in no fixed order.
    Flow flow = analysis.world().flow();
    for (Site use : flow.program().uses("PlayerRemoving")) {
      if (Tree.of(use).parent(use.node()) instanceof Expr.MethodCall connect
          && connect.arguments().size() == 1
          && flow.things(use.unit(), connect.arguments().get(0)).stream().findFirst().orElse(null)
              instanceof FunctionThing function
          && function.unit().equals(tree.unit())
          && function.syntax().parameters().size() == 1
          && !function.syntax().body().statements().isEmpty()) {
        Expr.Function handler = function.syntax();
        Stat first = handler.body().statements().get(0);
        editor.before(first, turn.code(editor, handler.parameters().get(0).name(), first));
        return draft.patch("save a player who leaves, before their state is cleared");
      }
    }
    Stat top = tree.topStatement(turn.site().node());
    boolean isDeclaration = top instanceof Stat.LocalFunction || top instanceof Stat.GlobalFunction;
    Stat at = isDeclaration && !tree.after(top).isEmpty() ? tree.after(top).get(0) : top;
    String player = editor.names().inner(at, "player", "leaver");
    editor.paragraphBefore(
        at,
        Code.of(
            "$1.PlayerRemoving:Connect(function($2)\n  $3\nend)",
            editor.style().players(at),
            player,
            turn.code(editor, player, at)));
    return draft.patch("save a player who leaves");
  }
}
