package dev.saveproof.rules.failure;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.failure.StaleRetry;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a retried write of an old snapshot that can land after a newer write.
 *
 * <h2>Why it matters</h2>
 *
 * While a failed autosave waits for its next attempt, the player plays on, leaves and is saved. The
 * retry then stores the older snapshot over the final one.
 *
 * <h2>What counts</h2>
 *
 * The value is fixed before the first attempt, it replaces whatever is stored, and another thread
 * can write the same key. A retry that reads the current state again, one writer at a time for each
 * key, a check for a newer write between attempts, and a transform that compares the stored value
 * are all fine.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local function saveWithRetries(player)
 *   local gold = player:GetAttribute("Gold")
 *   for attempt = 1, 5 do
 *     if pcall(store.SetAsync, store, player.UserId, gold) then break end
 *     task.wait(2 ^ attempt + math.random())
 *   end
 * end
 * Players.PlayerRemoving:Connect(saveWithRetries)
 * workspace.Checkpoint.Prompt.Triggered:Connect(saveWithRetries)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local function saveWithRetries(player)
 *   for attempt = 1, 5 do
 *     if pcall(store.SetAsync, store, player.UserId, player:GetAttribute("Gold")) then break end
 *     task.wait(2 ^ attempt + math.random())
 *   end
 * end
 * Players.PlayerRemoving:Connect(saveWithRetries)
 * workspace.Checkpoint.Prompt.Triggered:Connect(saveWithRetries)
 * }</pre>
 */
@RuleInfo(id = "unordered-retry", level = Level.WARNING)
public final class UnorderedRetry implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (StaleRetry stale : StaleRetry.all(analysis, reporter)) {
      Effect.Request write = stale.retry().request();
      Story story =
          new Story()
              .pathTo(write)
              .at(write, "this write fails, and waits for its next attempt")
              .entry(stale.rival().context().entry())
              .at(stale.rival(), "meanwhile, this stores a newer value")
              .at(stale.retry().site(), "the retry then stores the old one over it");
      reporter.report(
          Finding.at(Excerpts.request(write), "a retry of this write can replace a newer value")
              .withTrace(story.steps())
              .withHelp(
                  "let one write of a key finish before the next starts, or read the current state"
                      + " on each attempt"));
    }
  }
}
