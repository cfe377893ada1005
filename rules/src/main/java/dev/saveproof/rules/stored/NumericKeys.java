package dev.saveproof.rules.stored;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.stored.Contents;
import dev.saveproof.analyzer.stored.NumericKey;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a stored table that is indexed by ids as numbers.
 *
 * <h2>Why it matters</h2>
 *
 * Unless a table is an array, its keys come back from a store as strings. After a rejoin {@code
 * owned[123456]} finds nothing, because the entry is under {@code "123456"}, and the player seems
 * to have lost it.
 *
 * <h2>What counts</h2>
 *
 * A user, product or asset id, or a large constant, as a key of a table that is stored. Positions
 * in an array are fine. So is a game that turns the keys back with {@code tonumber} when it loads.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local saves = {}
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, data = pcall(store.GetAsync, store, player.UserId)
 *   if ok then saves[player] = data or { friends = {} } end
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   if saves[player] then save(player, saves[player]) end
 * end)
 * local function befriend(player, friend)
 *   saves[player].friends[friend.UserId] = true
 * end
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local saves = {}
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, data = pcall(store.GetAsync, store, player.UserId)
 *   if ok then saves[player] = data or { friends = {} } end
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   if saves[player] then save(player, saves[player]) end
 * end)
 * local function befriend(player, friend)
 *   saves[player].friends[tostring(friend.UserId)] = true
 * end
 * }</pre>
 */
@RuleInfo(id = "numeric-keys", level = Level.WARNING)
public final class NumericKeys implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Contents.gaps(analysis).forEach(reporter::undecided);
    for (NumericKey key : NumericKey.all(analysis)) {
      Story story =
          new Story()
              .at(key.key(), "this key is a number")
              .at(
                  key.write(),
                  "the table is stored with its keys as strings, so the number finds nothing after the next load");
      reporter.report(
          Finding.at(
                  Excerpts.head(key.key()),
                  "this key of a stored table is a number, and will come back as a string")
              .withTrace(story.steps())
              .withHelp("index the table with `tostring(id)`, wherever it is read or written"));
    }
  }
}
