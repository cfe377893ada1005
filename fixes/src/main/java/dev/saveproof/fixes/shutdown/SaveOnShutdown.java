package dev.saveproof.fixes.shutdown;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.CloseCallback;
import dev.saveproof.analyzer.save.Reachability;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.source.Code;
import dev.saveproof.fixes.source.Draft;
import dev.saveproof.fixes.source.Editor;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.fixes.source.PlayerRef;
import dev.saveproof.fixes.source.Purposes;
import dev.saveproof.fixes.source.Tree;
import dev.saveproof.fixes.source.Way;
import dev.saveproof.grammar.tree.Stat;
import dev.saveproof.rules.RuleCatalogue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Mends {@code missing-bind-to-close}. At shutdown the leave handler runs for all players at once,
 * and the server waits for those runs and for any still in flight. It runs only once for each
 * player, as a second run could save the state that the first has cleared.
 */
public final class SaveOnShutdown implements Fix {
  /** Longer than a write takes, and well inside the 30 seconds that a closing server allows. */
  private static final int HOLD_SECONDS = 5;

  /** In the order in which to try them. */
  private enum Shape {
    /** As the next, and a handler that each join connects anew is connected once instead. */
    LIFTED,
    /** A thread that the handler saves in is counted. */
    COUNTED,
    /** The server waits a fixed time for such a thread. */
    TIMED
  }

  @Override
  public boolean belongTogether(Analysis analysis, Finding first, Finding other) {
    return true;
  }

  @Override
  public List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings) {
    List<Supplier<Patch>> ways = new ArrayList<>();
    Site first = Fix.requestsAt(analysis, findings.get(0)).get(0).site();
    for (CloseCallback callback : analysis.shutdown().all()) {
      Site blocker = callback.blocker();
      if (blocker != null
          && !Reachability.isSetting(blocker)
          && callback.effects().stream()
              .anyMatch(effect -> effect.site().equals(first) || effect instanceof Effect.Yield)) {
        ways.add(() -> bindEarlier(callback.entry().site(), blocker));
      }
    }
    // A callback for one save would hold the server for the others by luck, and hide their faults.
    Set<Finding> all = new LinkedHashSet<>(findings);
    all.addAll(
        Objects.requireNonNull(RuleCatalogue.find("missing-bind-to-close"))
            .check(analysis)
            .findings());
    for (Collection<Finding> chosen : List.of(all, findings)) {
      for (Shape shape : Shape.values()) {
        ways.add(() -> flush(analysis, chosen, shape));
      }
    }
    List<Effect.Request> writes = Fix.requestsAt(analysis, findings.get(0));
    if (writes.stream().noneMatch(write -> write.trigger() == Trigger.LEAVE)) {
      ways.add(() -> repeatOwnTimer(writes));
    }
    return ways;
  }

  /** Where each player has a timer of their own, and no other save, its work is done once more. */
  private static Patch repeatOwnTimer(List<Effect.Request> writes) {
    for (Effect.Request write : writes) {
      for (Way.Stop stop : Way.to(write)) {
        Tree tree = stop.tree();
        PlayerRef player = PlayerRef.at(stop);
        if (player == null
            || !(tree.loopAround(stop.node()) instanceof Stat.While timer)
            || tree.isDeclaredIn(player.root(), timer)) {
          continue;
        }
        List<Stat> work = new ArrayList<>(timer.body().statements());
        work.removeIf(Purposes::isWait);
        work = tree.run(work.get(0), Nodes.last(work));
        NoSafeEdit.unless(
            tree.canEnclose(work) && work.stream().noneMatch(Purposes::isWait),
            "the player's timer does more than save");
        Draft draft = new Draft();
        Editor editor = draft.in(stop.site());
        editor.paragraphBefore(
            timer,
            Code.of(
                "game:BindToClose(function()\n  $1\nend)",
                Code.ifThen(
                    player.text() + ".Parent",
                    editor.copy(work.get(0).start(), Nodes.last(work).end()))));
        return draft.patch("do the work of each player's timer once more at shutdown");
      }
    }
    throw new NoSafeEdit("nothing saves a player who leaves");
  }

  private static Patch flush(Analysis analysis, Collection<Finding> findings, Shape shape) {
    Draft draft = new Draft();
    Set<Site> connections = new HashSet<>();
    for (Finding finding : findings) {
      LeaveHandler handler = LeaveHandler.of(uncovered(Fix.requestsAt(analysis, finding), finding));
      if (connections.add(handler.connection())) {
        flush(draft.in(handler.connection()), handler, shape);
      }
    }
    return draft.patch("save all players at once at shutdown, and wait for every save in flight");
  }

  /**
   * Of the ways to a shared request, the one through the handler that the finding's story names.
   */
  private static Effect.Request uncovered(List<Effect.Request> writes, Finding finding) {
    List<Effect.Request> onLeave = new ArrayList<>(writes);
    onLeave.removeIf(write -> write.trigger() != Trigger.LEAVE);
    return onLeave.stream()
        .filter(
            write ->
                finding.trace().stream()
                    .anyMatch(
                        step -> step.span().equals(Excerpts.head(write.context().entry().site()))))
        .findFirst()
        .orElse(onLeave.isEmpty() ? writes.get(0) : onLeave.get(0));
  }

  private static Patch bindEarlier(Site binding, Site blocker) {
    Draft draft = new Draft();
    Editor editor = draft.in(binding);
    Tree tree = editor.tree();
    Stat statement = tree.statement(binding.node());
    String reason = "the callback needs what is declared after the code that never ends";
    NoSafeEdit.unless(
        blocker.unit().equals(binding.unit()) && tree.block(statement).contains(blocker.node()),
        reason);
    Stat endless = tree.statementIn(tree.block(statement), blocker.node());
    NoSafeEdit.unless(tree.meansTheSameAt(statement, endless), reason);
    editor.paragraphBefore(endless, editor.copy(editor.withComment(statement), statement.end()));
    editor.remove(statement);
    return draft.patch("bind the shutdown callback before the code that never ends");
  }

  private static void flush(Editor editor, LeaveHandler handler, Shape shape) {
    boolean lifts = shape == Shape.LIFTED && handler.canLift();
    Stat at = lifts ? editor.tree().topStatement(handler.statement()) : handler.statement();
    String counter = editor.names().variable(at, "pendingSaves", "savesInFlight");
    String saved = editor.names().variable(at, "savedAtShutdown", "flushed");
    String save = editor.names().function(at, "saveOnExit", "finalSave");
    String player = handler.playerName(editor, at);
    boolean countsSpawn = shape != Shape.TIMED && handler.spawn() != null;
    String state =
        Code.of(
            "-- A closing server does not wait for PlayerRemoving, so BindToClose waits for these\nlocal $1 = 0\nlocal $2$3 = {}",
            counter,
            saved,
            editor.style().typed("{ [Player]: boolean }"));
    if (countsSpawn) {
      editor.paragraphBefore(at, state);
      handler.countSpawn(editor, counter);
    }
    UnaryOperator<String> definition =
        original ->
            (countsSpawn ? "" : state + "\n\n")
                + Code.of(
                    """
                    local function $1($2$3)
                      if $4[$2] then
                        return
                      end
                      $5
                    end
                    """,
                    save,
                    player,
                    editor.style().typed("Player"),
                    saved,
                    handler.counted(editor, original, player, counter));
    if (lifts) {
      handler.lift(editor, at, save, definition);
    } else {
      handler.reconnect(editor, save, definition);
    }
    String hold =
        handler.spawn() == null || countsSpawn
            ? ""
            : "task.wait(" + HOLD_SECONDS + ") -- The saves go on in threads of their own";
    editor.after(
        at,
        "\n"
            + Code.of(
                """
                game:BindToClose(function()
                  for _, $1 in $2 do
                    task.spawn($3, $1)
                    $4[$1] = true
                  end
                  $5
                  $6
                end)
                """,
                player,
                editor.style().eachOf(handler.players(editor) + ":GetPlayers()"),
                save,
                saved,
                Flush.waitFor(counter),
                hold));
  }
}
