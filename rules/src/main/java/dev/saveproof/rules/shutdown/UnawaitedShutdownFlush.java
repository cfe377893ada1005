package dev.saveproof.rules.shutdown;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.save.CloseCallback;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import java.util.List;

/**
 * Reports a {@code BindToClose} callback that starts the saves and returns without waiting for
 * them.
 *
 * <h2>Why it matters</h2>
 *
 * The server stops as soon as its callbacks have returned. Threads that they started are killed,
 * with their writes still in flight, so the callback saves nothing.
 *
 * <h2>What counts</h2>
 *
 * Every write of the save at shutdown is in another thread, and no callback waits for longer than a
 * frame or a fraction of a second.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * game:BindToClose(function()
 *   for _, player in Players:GetPlayers() do
 *     task.spawn(save, player)
 *   end
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * game:BindToClose(function()
 *   local pending = 0
 *   for _, player in Players:GetPlayers() do
 *     pending += 1
 *     task.spawn(function()
 *       save(player)
 *       pending -= 1
 *     end)
 *   end
 *   while pending > 0 do task.wait() end
 * end)
 * }</pre>
 */
@RuleInfo(id = "unawaited-shutdown-flush", level = Level.ERROR)
public final class UnawaitedShutdownFlush implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (PlayerSave save : analysis.playerSaves()) {
      List<CloseCallback> callbacks = analysis.shutdown().bound(save);
      boolean isHeld = false;
      for (CloseCallback callback : callbacks) {
        isHeld |= callback.awaits(save);
      }
      for (CloseCallback callback : isHeld ? List.<CloseCallback>of() : callbacks) {
        Effect.Request write = callback.writeOf(save);
        String unknown = analysis.shutdown().unknown(save);
        if (write != null && unknown != null) {
          reporter.undecided(new Undecided(Excerpts.head(callback.entry().site()), unknown, true));
        } else if (write != null) {
          reporter.report(finding(callback, write));
        }
      }
    }
  }

  private static Finding finding(CloseCallback callback, Effect.Request write) {
    Story story = new Story().pathTo(write).at(write, "this write is sent, and takes a while");
    Effect.Yield token = callback.lastWait();
    if (token == null) {
      story.at(
          Excerpts.end(callback.entry().function().site()),
          "the callback returns, and the server stops with the write in flight");
    } else {
      story.at(
          token.site(),
          (callback.pollsInVain() ? "this loop ends at once" : "this wait is too short")
              + ": the server stops with the write in flight");
    }
    return Finding.at(
            Excerpts.head(callback.entry().site()),
            "the server can stop before the saves that this callback starts have finished")
        .withTrace(story.steps())
        .withHelp(
            "count the saves that you start, and wait in the callback until all have finished: `while pending > 0 do task.wait() end`");
  }
}
