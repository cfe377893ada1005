package dev.saveproof.rules.schema;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.schema.SaveSchema;
import dev.saveproof.analyzer.schema.Schemas;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a server that loads and rewrites a save from a newer build.
 *
 * <h2>Why it matters</h2>
 *
 * After an update, old and new servers run side by side. A player who goes from a new one to an old
 * one has a save that the old code does not understand. It drops or misreads the new fields, and
 * with its lower version stamped on the save, the migrations run a second time.
 *
 * <h2>What counts</h2>
 *
 * The game reads or sets a schema version, and a save with a higher one than the code knows is
 * still written back with this server's data. Refusing the load, or every write, is a guard; a
 * warning is none. A number that counts writes is no schema version.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local VERSION = 2
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, data = pcall(store.GetAsync, store, player.UserId)
 *   if not ok then return end
 *   data = data or { version = VERSION, coins = 0 }
 *   data.version = VERSION
 *   coins[player] = data
 * end)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local VERSION = 2
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, data = pcall(store.GetAsync, store, player.UserId)
 *   if not ok then return end
 *   data = data or { version = VERSION, coins = 0 }
 *   if data.version > VERSION then return player:Kick("Please join an updated server.") end
 *   data.version = VERSION
 *   coins[player] = data
 * end)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * }</pre>
 */
@RuleInfo(id = "missing-newer-save-guard", level = Level.WARNING)
public final class MissingNewerSaveGuard implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (SaveSchema schema : Schemas.of(analysis).all()) {
      SaveSchema.Downgrade downgrade = schema.downgrade();
      if (downgrade != null) {
        reporter.report(finding(schema.save(), downgrade));
      }
    }
  }

  private static Finding finding(PlayerSave save, SaveSchema.Downgrade downgrade) {
    Effect.Request load = save.loads().get(0);
    Story story = new Story().at(load, "an old server reads a save that a newer build wrote");
    Site stamp = downgrade.stamp();
    if (stamp != null) {
      story.at(stamp, "it puts its own, lower version on it");
    }
    story.at(downgrade.write(), "it writes the save back to " + save.address().storeLabel());
    return Finding.at(Excerpts.request(load), "an old server will load and rewrite a newer save")
        .withTrace(story.steps())
        .withHelp(
            "if the stored version is above this build's, save nothing and kick the player with a message to rejoin");
  }
}
