package dev.saveproof.rules.transform;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import dev.saveproof.analyzer.transform.SplitUpdate;
import dev.saveproof.analyzer.transform.SplitUpdates;

/**
 * Reports a shared key that is read with {@code GetAsync}, changed, and written with {@code
 * SetAsync}.
 *
 * <h2>Why it matters</h2>
 *
 * Two servers can read the same value, and each write back its own change. The second write erases
 * the first: a ban, a donation or a new record is gone. {@code GetAsync} can also answer from a
 * cache that is four seconds old.
 *
 * <h2>What counts</h2>
 *
 * The written value comes from the read, or is written only if it beats what was read. Keys made
 * from a player or from the server's own id are not shared, unless the player is someone other than
 * the sender, as with a gift.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function()
 *   pcall(function()
 *     store:SetAsync("Visits", (store:GetAsync("Visits") or 0) + 1)
 *   end)
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function()
 *   pcall(store.UpdateAsync, store, "Visits", function(visits)
 *     return (visits or 0) + 1
 *   end)
 * end)
 * }</pre>
 */
@RuleInfo(id = "lost-update", level = Level.WARNING)
public final class LostUpdate implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (SplitUpdate update : SplitUpdates.of(analysis).all()) {
      Story story =
          new Story()
              .at(update.read(), "this reads the key, and another server then changes it")
              .at(update.write(), "this writes a value that is based on the old one");
      reporter.report(
          Finding.at(
                  Excerpts.request(update.write()),
                  "this write erases what other servers have put in "
                      + update.address().storeLabel()
                      + " since the read")
              .withTrace(story.steps())
              .withHelp("make the change inside one `UpdateAsync` transform"));
    }
  }
}
