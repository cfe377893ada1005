package dev.saveproof.rules.layout;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.layout.Keys;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a key for a player's data that is built from the player's name.
 *
 * <h2>Why it matters</h2>
 *
 * Players can change their username and their display name. After a change the game looks under a
 * new key, finds nothing and starts them afresh. Display names are not even unique, so two players
 * can share one save.
 *
 * <h2>What counts</h2>
 *
 * A key, a scope or a store's name that is made from {@code Name} or {@code DisplayName}, even
 * beside the id, and so the key given to a data library. A store that maps names to ids is left
 * alone. So is a game that saves under ids and only reads or removes its old keys by name.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerRemoving:Connect(function(player)
 *   pcall(store.SetAsync, store, "Player_" .. player.Name, coins[player])
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerRemoving:Connect(function(player)
 *   pcall(store.SetAsync, store, "Player_" .. player.UserId, coins[player])
 * end)
 * }</pre>
 */
@RuleInfo(id = "unstable-key", level = Level.ERROR)
public final class UnstableKey implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (Keys.Part name : Keys.of(analysis).playerNames()) {
      Story story = new Story().at(name.source(), "the player can change this at any time");
      String loss = "after a change this uses another key, and what was saved is out of reach";
      Effect.Request request = name.request();
      reporter.report(
          Finding.at(
                  Excerpts.head(name.source()),
                  "this key is built from the player's name, so a player who changes it loses their data")
              .withTrace(
                  (request == null ? story.at(name.user(), loss) : story.at(request, loss)).steps())
              .withHelp(
                  "build the key from `UserId` alone; in a published game, read the old key when the new one is empty"));
    }
  }
}
