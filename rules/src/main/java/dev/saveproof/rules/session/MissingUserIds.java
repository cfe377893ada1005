package dev.saveproof.rules.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.session.UntaggedWrite;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a write of a player save that does not name the save's owner.
 *
 * <h2>Why it matters</h2>
 *
 * The user ids on a key say whose data it is, which is how you find it when a player asks for their
 * data to be erased. A write without them also clears the ids that the key had.
 *
 * <h2>What counts</h2>
 *
 * A {@code SetAsync} without its third argument, or an {@code UpdateAsync} whose transform returns
 * only the value. An id inside the value does not count. Ordered stores cannot hold user ids.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * Players.PlayerRemoving:Connect(function(player)
 *   pcall(store.SetAsync, store, player.UserId, coins[player])
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * Players.PlayerRemoving:Connect(function(player)
 *   pcall(store.SetAsync, store, player.UserId, coins[player], { player.UserId })
 * end)
 * }</pre>
 */
@RuleInfo(id = "missing-user-ids", level = Level.NOTE)
public final class MissingUserIds implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (PlayerSave save : analysis.playerSaves()) {
      for (UntaggedWrite untagged : UntaggedWrite.all(analysis, save)) {
        Effect.Request write = untagged.write();
        Story story =
            new Story()
                .pathTo(write)
                .at(
                    write,
                    "the key in " + save.address().storeLabel() + " is left with no user ids");
        reporter.report(
            Finding.at(
                    Excerpts.request(write),
                    "this write does not say which player the save belongs to")
                .withTrace(story.steps())
                .withHelp(
                    write.operation() == Operation.SET
                        ? "pass `{ player.UserId }` after the value"
                        : "return `{ player.UserId }` from the transform, after the value"));
      }
    }
  }
}
