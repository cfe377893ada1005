package dev.saveproof.rules.shutdown;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.session.CutOffSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a shutdown that does not wait for the save of a player who has just left.
 *
 * <h2>Why it matters</h2>
 *
 * A server closes as soon as its last player leaves. A callback that only looks after the players
 * who are present then finds none and returns at once, and the server stops with that player's save
 * in flight.
 *
 * <h2>What counts</h2>
 *
 * The save is written on leave, and on an empty server no callback waits for that write, writes the
 * save again, or waits for a second or more. A count of the saves in flight is enough, and so is
 * waiting for a table whose entries are removed only after their write.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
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
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local pending = 0
 * local function finish(player)
 *   pending += 1
 *   save(player)
 *   pending -= 1
 * end
 * Players.PlayerAdded:Connect(load)
 * Players.PlayerRemoving:Connect(finish)
 * game:BindToClose(function()
 *   for _, player in Players:GetPlayers() do
 *     task.spawn(finish, player)
 *   end
 *   while pending > 0 do task.wait() end
 * end)
 * }</pre>
 */
@RuleInfo(id = "shutdown-misses-pending-save", level = Level.WARNING)
public final class ShutdownMissesPendingSave implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (PlayerSave save : analysis.playerSaves()) {
      CutOffSave cutOff = CutOffSave.of(analysis, save);
      if (cutOff == null) {
        continue;
      }
      Span callback = Excerpts.head(cutOff.callback().entry().site());
      String unknown = analysis.shutdown().unknown(save);
      if (unknown != null) {
        reporter.undecided(new Undecided(callback, unknown, true));
        continue;
      }
      Story story =
          new Story()
              .at(cutOff.write().context().entry().site(), "the last player leaves")
              .at(cutOff.write(), "this write is sent, and takes a while")
              .at(callback, "the empty server closes, and this callback finds nobody to wait for")
              .at(
                  Excerpts.end(cutOff.callback().entry().function().site()),
                  "it returns, and the server stops with the write in flight");
      reporter.report(
          Finding.at(
                  callback, "this callback does not wait for the save of the last player to leave")
              .withTrace(story.steps())
              .withHelp(
                  "count the saves in flight, those on leave too, and wait in the callback until the count is 0"));
    }
  }
}
