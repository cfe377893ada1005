package dev.saveproof.rules.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.session.SpreadSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports one player's state that is spread over several keys.
 *
 * <h2>Why it matters</h2>
 *
 * Each key costs a request on every load and save, and the writes do not succeed or fail together.
 * A player can keep the sword and the coins that paid for it, or lose both.
 *
 * <h2>What counts</h2>
 *
 * Two or more player saves that are written on leave, by one timer or by one shutdown callback, or
 * a loop that writes a key for each field. Leaderboard copies and records such as bans are no
 * player saves.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local gems = {}
 * Players.PlayerAdded:Connect(function(player)
 *   load(player)
 *   gems[player] = store:GetAsync(`gems_{player.UserId}`) or 0
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   save(player)
 *   store:SetAsync(`gems_{player.UserId}`, gems[player])
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local saves = {}
 * Players.PlayerAdded:Connect(function(player)
 *   saves[player] = store:GetAsync(player.UserId) or { coins = 0, gems = 0 }
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   save(player, saves[player])
 * end)
 * }</pre>
 */
@RuleInfo(id = "many-keys-per-player", level = Level.NOTE)
public final class ManyKeysPerPlayer implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    SpreadSave spread = SpreadSave.of(analysis);
    if (spread == null) {
      return;
    }
    Effect.Request first = spread.writes().get(0);
    Story story = new Story().entry(first.context().entry());
    for (Effect.Request write : spread.writes()) {
      Address address = write.addresses().get(0);
      story.at(
          write,
          "this writes \""
              + Patterns.display(address.key())
              + "\" in "
              + address.storeLabel()
              + (spread.isLooped() ? ", once for each field" : ""));
    }
    reporter.report(
        Finding.at(
                Excerpts.request(first),
                "one player's state is saved under "
                    + (spread.isLooped()
                        ? "a key for each field"
                        : spread.writes().size() + " keys"))
            .withTrace(story.steps())
            .withHelp(
                "keep a player's state in one table under one key, so that it is saved all at once or not at all"));
  }
}
