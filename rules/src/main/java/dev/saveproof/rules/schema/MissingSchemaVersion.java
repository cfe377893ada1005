package dev.saveproof.rules.schema;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.schema.SaveSchema;
import dev.saveproof.analyzer.schema.Schemas;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a player save that is a table and has no version field.
 *
 * <h2>Why it matters</h2>
 *
 * Sooner or later a field is renamed or reshaped. Without a version, the code has to guess each
 * save's layout from its contents, and an old server cannot tell that a save is newer than it is.
 *
 * <h2>What counts</h2>
 *
 * The save is a table, and neither it, the tables just inside it, nor its key's metadata has a
 * field such as {@code version} or {@code schema}. A number in the store's name is no version:
 * changing it starts every player afresh.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, data = pcall(store.GetAsync, store, player.UserId)
 *   if not ok then return end
 *   data = data or { coins = 0 }
 *   coins[player] = data
 * end)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, data = pcall(store.GetAsync, store, player.UserId)
 *   if not ok then return end
 *   data = data or { version = 1, coins = 0 }
 *   coins[player] = data
 * end)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * }</pre>
 */
@RuleInfo(id = "missing-schema-version", level = Level.NOTE)
public final class MissingSchemaVersion implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (SaveSchema schema : Schemas.of(analysis).all()) {
      Effect.Request write = schema.tableWrite();
      if (write != null && schema.lacksVersion()) {
        Story story =
            new Story()
                .at(write, "a table is stored in " + schema.save().address().storeLabel())
                .at(schema.save().loads().get(0), "a later build cannot tell which layout it has");
        reporter.report(
            Finding.at(Excerpts.request(write), "this save has no schema version")
                .withTrace(story.steps())
                .withHelp(
                    "add `version = 1` to the save, and raise it whenever the layout changes"));
      }
    }
  }
}
