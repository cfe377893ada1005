package dev.saveproof.rules.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.save.Mismatch;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a player save that is loaded from one place and written to another.
 *
 * <h2>Why it matters</h2>
 *
 * Every request succeeds, and the next visit still finds nothing of this one.
 *
 * <h2>What counts</h2>
 *
 * What a join reads is written, on leave, on a timer or at shutdown, to a store, scope or key that
 * nothing reads. A key that is only spelled in another way is the same key. Falling back to an old
 * store is fine, and so is a backup or a leaderboard beside the real save.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   coins[player] = store:GetAsync("Player_" .. player.UserId) or 0
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   store:SetAsync("player_" .. player.UserId, coins[player])
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local function keyOf(player)
 *   return "Player_" .. player.UserId
 * end
 * Players.PlayerAdded:Connect(function(player)
 *   coins[player] = store:GetAsync(keyOf(player)) or 0
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   store:SetAsync(keyOf(player), coins[player])
 * end)
 * }</pre>
 */
@RuleInfo(id = "key-mismatch", level = Level.ERROR)
public final class KeyMismatch implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (Mismatch mismatch : Mismatch.all(analysis)) {
      Story story =
          new Story()
              .at(mismatch.load(), "the save is read from " + describe(mismatch.loaded()))
              .entry(mismatch.write().context().entry())
              .at(
                  mismatch.write(),
                  "it is written to " + describe(mismatch.written()) + ", which nothing reads");
      reporter.report(
          Finding.at(
                  Excerpts.request(mismatch.write()),
                  "this write does not go where the save is loaded from")
              .withTrace(story.steps())
              .withHelp(
                  "open the store in one place, and build the key with one function that both the load and the save call"));
    }
  }

  private static String describe(Address address) {
    String scope =
        address.scope().equals("global")
            ? ""
            : " (scope \"" + Patterns.display(address.scope()) + "\")";
    return "\""
        + Patterns.display(address.key())
        + "\" in "
        + (address.isOrdered() ? "the ordered store " : "")
        + address.storeLabel()
        + scope;
  }
}
