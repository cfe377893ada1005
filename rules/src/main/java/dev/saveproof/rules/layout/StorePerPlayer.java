package dev.saveproof.rules.layout;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.layout.Keys;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a data store whose name is built from a player or another value without bound.
 *
 * <h2>Why it matters</h2>
 *
 * Each name makes a new store. Roblox's tools work store by store: with thousands of them you
 * cannot list the players' keys, migrate them, or find one in the Data Stores Manager.
 *
 * <h2>What counts</h2>
 *
 * A name made from a player, a {@code JobId}, a GUID, the time or a client's value. A scope is not
 * a name. A fixed list of names, a version or an environment is fine, and so is an ordered store
 * for each day or week, which a leaderboard needs.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local own = game:GetService("DataStoreService"):GetDataStore("Stats_" .. player.UserId)
 *   print(pcall(own.GetAsync, own, "Title"))
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local stats = game:GetService("DataStoreService"):GetDataStore("Stats")
 * Players.PlayerAdded:Connect(function(player)
 *   print(pcall(stats.GetAsync, stats, "User_" .. player.UserId))
 * end)
 * }</pre>
 */
@RuleInfo(id = "store-per-player", level = Level.WARNING)
public final class StorePerPlayer implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (Keys.Part part : Keys.of(analysis).unboundedNames()) {
      String each =
          switch (part.kind()) {
            case USER_ID, USER_NAME -> "each player";
            case SERVER_ID -> "each server";
            case CLOCK -> "each new time";
            case CLIENT -> "each value that a client sends";
            case COUNTER, RANDOM -> "each new id";
          };
      Story story =
          new Story()
              .at(part.source(), "this differs for " + each)
              .at(part.user(), "it becomes part of a store's name");
      reporter.report(
          Finding.at(Excerpts.head(part.user()), "this opens another data store for " + each)
              .withTrace(story.steps())
              .withHelp(
                  "use one store with a fixed name and put what varies in the key; in a published game, read the old store when the new key is empty"));
    }
  }
}
