package dev.saveproof.rules.shutdown;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.save.Autosave;
import dev.saveproof.analyzer.save.CloseCallback;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Reachability;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reports a player save that nothing writes, or waits for, when the server shuts down.
 *
 * <h2>Why it matters</h2>
 *
 * Without a {@code BindToClose} callback a closing server does not wait for anything. Every update
 * of the game, and every time the last player leaves, cuts off the saves in flight.
 *
 * <h2>What counts</h2>
 *
 * A save that is written on leave or on a timer, when no callback reaches a write of it or holds
 * the server open for the leave saves. A callback that only runs or waits in Studio does not help,
 * nor one that is bound after a call that never returns, nor one that flushes some other save.
 * Saves that a data library owns are never reported.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * Players.PlayerRemoving:Connect(function(player)
 *   save(player)
 *   coins[player] = nil
 * end)
 * game:BindToClose(function()
 *   for player in coins do
 *     task.spawn(function()
 *       save(player)
 *       coins[player] = nil
 *     end)
 *   end
 *   while next(coins) do task.wait() end
 * end)
 * }</pre>
 */
@RuleInfo(id = "missing-bind-to-close", level = Level.ERROR)
public final class MissingBindToClose implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Set<Site> handlers = new HashSet<>();
    for (PlayerSave save : analysis.playerSaves()) {
      Effect.Request write = routineWrite(analysis, save);
      if (write == null || isCovered(analysis, save)) {
        continue;
      }
      String unknown = analysis.shutdown().unknown(save);
      if (unknown != null) {
        reporter.undecided(new Undecided(Excerpts.request(write), unknown, true));
      } else if (handlers.add(write.context().entry().site())) {
        reporter.report(finding(analysis, save, write));
      }
    }
  }

  /** A write on leave; failing that, one on a timer. */
  private static Effect.@Nullable Request routineWrite(Analysis analysis, PlayerSave save) {
    if (save.isWrittenOnLeave()) {
      return save.leaveWrite();
    }
    for (Effect.Request write : save.writes()) {
      if (analysis.timers().timerOf(write) != null) {
        return write;
      }
    }
    return null;
  }

  private static boolean isCovered(Analysis analysis, PlayerSave save) {
    for (CloseCallback callback : analysis.shutdown().bound(save)) {
      // A fixed wait helps leave saves and a queue's worker, but no autosave that is not yet due.
      List<Autosave> autosaves =
          save.isWrittenOnLeave() ? List.of() : analysis.timers().autosaves(save);
      boolean waits = autosaves.isEmpty() && callback.holdsServerFor(save);
      for (Autosave autosave : autosaves) {
        waits |= callback.outlasts(save, autosave.seconds());
      }
      if (waits || callback.writeOf(save) != null) {
        return true;
      }
    }
    return false;
  }

  private static Finding finding(Analysis analysis, PlayerSave save, Effect.Request write) {
    Story story = new Story();
    String help =
        "add a `game:BindToClose` callback that saves every player at once and waits until those saves, and any in flight, have finished";
    for (CloseCallback callback : analysis.shutdown().all()) {
      Site blocker = callback.blocker();
      if (blocker != null && story.steps().isEmpty() && Reachability.isSetting(blocker)) {
        story
            .at(blocker, "this setting never changes")
            .at(callback.entry().site(), "so this callback is never bound");
        help = "bind the callback on every live server, whatever the setting";
      } else if (blocker != null && story.steps().isEmpty()) {
        story
            .at(blocker, "this never ends")
            .at(callback.entry().site(), "so this callback is never bound");
        help =
            "bind the callback before the code that never ends, or start that code with `task.spawn`";
      }
    }
    List<CloseCallback> bound = analysis.shutdown().bound(save);
    if (story.steps().isEmpty() && !bound.isEmpty()) {
      story.at(
          bound.get(0).entry().site(),
          "on a live server this callback neither writes "
              + save.address().storeLabel()
              + " nor waits");
      help =
          "write this save for every player from the `BindToClose` callback too, and wait until those writes have finished";
    }
    Context timer = analysis.timers().timerOf(write);
    if (timer == null) {
      story
          .at(write.context().entry().site(), "the server shuts down, and its players leave")
          .at(
              write,
              "the server does not wait for this write, so progress since the last save is lost");
    } else {
      story
          .at(timer.site(), "the server shuts down between two turns of this timer")
          .at(write, "this never runs again, so progress since the last save is lost");
    }
    return Finding.at(
            Excerpts.request(write),
            "nothing saves " + save.address().storeLabel() + " when the server shuts down")
        .withTrace(story.steps())
        .withHelp(help);
  }
}
