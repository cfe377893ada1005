package dev.saveproof.fixes.shutdown;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Mends {@code missing-leave-save} with what the timer or the shutdown does for each player. */
public final class SaveOnLeave implements Fix {
  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    List<Supplier<Patch>> ways = new ArrayList<>();
    for (Effect.Request write : Fix.requestsAt(analysis, findings.get(0))) {
      if (write.trigger() == Trigger.CLOSE || analysis.timers().timerOf(write) != null) {
        ways.add(() -> patch(Turn.of(write)));
      }
    }
    return ways;
  }

  /**
   * What the game does to save one player.
   *
   * @param subject the variable for the player, or for their id
   * @param table what the loop goes through, if that is not a list of players
   */
  private record Turn(
      Site site, List<Stat> statements, Variable subject, Stat.@Nullable GenericFor table) {
    static Turn of(Effect.Request write) {
      List<Way.Stop> stops = new ArrayList<>(Way.to(write));
      for (Way.Stop stop : stops) {
        PlayerRef player = PlayerRef.at(stop);
        if (player != null
            && stop.statement() instanceof Stat.CallStatement call
            && !Nodes.same(stop.node(), write.site().node())
            && !Nodes.callee(call).matches("x?pcall|task\\.\\w+|spawn|delay")
            && stop.tree().variables(call).stream()
                .allMatch(
                    used ->
                        used.equals(player.root())
                            || stop.tree().outline().isMain(used.owner())
                            || used.name().equals("self"))) {
          return new Turn(stop.site(), List.of(call), player.root(), null);
        }
      }
      Site pass = Flush.pass(write).site();
      Tree tree = Tree.of(pass);
      if (!(pass.node() instanceof Stat.GenericFor loop)) {
        throw new NoSafeEdit("no loop over the players is in sight");
      }
      List<Stat> body = new ArrayList<>(loop.body().statements());
      body.removeIf(Nodes::isWait);
      body = tree.run(body.get(0), Nodes.last(body));
      NoSafeEdit.unless(
          tree.canEnclose(body)
              && body.stream()
                  .noneMatch(
                      own ->
                          tree.outline().mentions(own, "Parent")
                              || tree.outline().mentions(own, "spawn")),
          "the loop saves a player in a way that does not suit one who is leaving");
      boolean isList = PlayerRef.listsPlayers(tree, loop);
      Local subject = isList ? Nodes.last(loop.variables()) : loop.variables().get(0);
      return new Turn(pass, body, tree.outline().variable(subject), isList ? null : loop);
    }

    /** The code for a player, to stand before a statement. */
    String code(Editor editor, String player, Stat at) {
      Tree tree = editor.tree();
      Set<Variable> own = new HashSet<>(Set.of(subject));
      if (table != null) {
        table.variables().forEach(local -> own.add(tree.outline().variable(local)));
      }
      Collection<Variable> visible = tree.visible(at).values();
      for (Stat statement : statements) {
        NoSafeEdit.unless(
            tree.variables(statement).stream()
                .allMatch(
                    used ->
                        used.isGlobal()
                            || own.contains(used)
                            || visible.contains(used)
                            || statements.stream()
                                .anyMatch(other -> tree.isDeclaredIn(used, other))),
            "the function that saves is not in scope where a leaving player is handled");
      }
      if (table == null) {
        return editor.copy(statements, subject, player);
      }
      NoSafeEdit.unless(
          !Nodes.path(PlayerRef.iterated(table)).isEmpty(), "the loop's table has no name");
      boolean isById = subject.name().matches("(?i).*id");
      NoSafeEdit.unless(
          isById || PlayerRef.soundsLikePlayer(subject.name()),
          "it is not clear what the loop's table is keyed by");
      String key = isById ? player + ".UserId" : player;
      String entry = Nodes.path(PlayerRef.iterated(table)) + "[" + key + "]";
      String body = editor.copy(statements, subject, key);
      if (table.variables().size() == 1
          || tree.outline().variable(table.variables().get(1)).reads().isEmpty()) {
        return Code.ifThen(entry, body);
      }
      String value = table.variables().get(1).name();
      return Code.lines("local " + value + " = " + entry, Code.ifThen(value, body));
    }
  }

  private static Patch patch(Turn turn) {
    Draft draft = new Draft();
    Editor editor = draft.in(turn.site);
    Tree tree = editor.tree();
    // A handler that is there may clear the state, and handlers run in no fixed order.
    for (Expr use : tree.outline().uses("PlayerRemoving")) {
      if (tree.parent(use) instanceof Expr.MethodCall connect
          && connect.arguments().size() == 1
          && tree.resolved(connect.arguments().get(0)) instanceof Expr.Function handler
          && handler.parameters().size() == 1
          && !handler.body().statements().isEmpty()) {
        Stat first = handler.body().statements().get(0);
        editor.before(first, turn.code(editor, handler.parameters().get(0).name(), first));
        return draft.patch("save a player who leaves, before their state is cleared");
      }
    }
    Stat top = tree.topStatement(turn.site.node());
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
