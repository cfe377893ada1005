package dev.saveproof.rules.shutdown;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.session.SerialFlush;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a {@code BindToClose} callback that saves the players one after another.
 *
 * <h2>Why it matters</h2>
 *
 * A closing server has 30 seconds. Writes are slowest when every server closes at once, as for an
 * update, and one write that is retried holds up all the rest. The players at the end of the line
 * are never saved.
 *
 * <h2>What counts</h2>
 *
 * A loop over the players that writes a player save in its own thread, or awaits each write's
 * promise before it starts the next. Leaderboard copies do not count.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * game:BindToClose(function()
 *   for _, player in Players:GetPlayers() do
 *     save(player)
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
@RuleInfo(id = "serial-shutdown-flush", level = Level.WARNING)
public final class SerialShutdownFlush implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (SerialFlush flush : SerialFlush.all(analysis)) {
      Story story =
          new Story()
              .entry(flush.callback().entry())
              .at(flush.pass().site(), "it takes the players one at a time")
              .callsBetween(flush.pass(), flush.write())
              .at(
                  flush.write(),
                  "each write waits for the last, and the server stops after 30 seconds");
      reporter.report(
          Finding.at(
                  Excerpts.head(flush.pass().site()),
                  "the server can stop before this loop has saved its last players")
              .withTrace(story.steps())
              .withHelp(
                  "start each player's save with `task.spawn`, count them, and wait until all have finished"));
    }
  }
}
