package dev.saveproof.rules.failure;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.failure.SingleTries;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a player save whose load or final write is tried only once.
 *
 * <h2>Why it matters</h2>
 *
 * Single requests fail now and then, and the next one usually succeeds. One failed load turns a
 * player away. One failed write on leave loses everything since the last save, since no later save
 * makes up for it.
 *
 * <h2>What counts</h2>
 *
 * The final write is the one on leave or, without that, the one at shutdown. Any second try counts:
 * a loop, a recursion, a second call, or keeping the data for a timer to write later. Autosaves
 * need no retry.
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
 * local function retry(request, ...)
 *   for attempt = 1, 5 do
 *     local ok, result = pcall(request, ...)
 *     if ok then return true, result end
 *     task.wait(2 ^ attempt + math.random())
 *   end
 *   return false
 * end
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, saved = retry(store.GetAsync, store, player.UserId)
 *   if ok then coins[player] = saved or 0 else player:Kick("Please rejoin.") end
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   if coins[player] then retry(store.SetAsync, store, player.UserId, coins[player]) end
 * end)
 * }</pre>
 */
@RuleInfo(id = "missing-retry", level = Level.WARNING)
public final class MissingRetry implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (PlayerSave save : analysis.playerSaves()) {
      SingleTries once = SingleTries.of(analysis, save);
      Effect.Request load = once.load();
      Effect.Request write = once.finalWrite();
      Story story = new Story();
      if (load != null) {
        story.entry(load.context().entry()).at(load, "if this load fails, nothing tries it again");
      }
      if (write != null) {
        story.pathTo(write).at(write, "if this write fails, all since the last save is lost");
      }
      Effect.Request worst = write == null ? load : write;
      if (worst != null) {
        String what =
            write == null
                ? "load of this save is"
                : load == null
                    ? "final write of this save is"
                    : "load and the final write of this save are";
        reporter.report(
            Finding.at(Excerpts.request(worst), "the " + what + " tried only once")
                .withTrace(story.steps())
                .withHelp("try a few times, and wait longer after each failure"));
      }
    }
  }
}
