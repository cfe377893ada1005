package dev.saveproof.rules.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.session.SharedDefault;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a default table that all the new players of a server share.
 *
 * <h2>Why it matters</h2>
 *
 * Assigning a table does not copy it. What one new player earns or spends, all the others do too,
 * and it is saved under each of their keys. With one player in Studio, nothing shows.
 *
 * <h2>What counts</h2>
 *
 * A player without a save is given a table that the server makes only once, and some code changes
 * it. {@code table.clone} and a copying loop go one level deep, so the tables inside the copy are
 * still shared. A shallow copy of a flat table is fine. Where only an old save that lacks a field
 * is filled in with the shared table, the level is warning.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local DEFAULTS = { coins = 0, pets = {} }
 * local saves = {}
 * Players.PlayerAdded:Connect(function(player)
 *   saves[player] = store:GetAsync(player.UserId) or table.clone(DEFAULTS)
 * end)
 * workspace.Egg.Prompt.Triggered:Connect(function(player)
 *   table.insert(saves[player].pets, "Fox")
 * end)
 * Players.PlayerRemoving:Connect(function(player) save(player, saves[player]) end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local function defaults()
 *   return { coins = 0, pets = {} }
 * end
 * local saves = {}
 * Players.PlayerAdded:Connect(function(player)
 *   saves[player] = store:GetAsync(player.UserId) or defaults()
 * end)
 * workspace.Egg.Prompt.Triggered:Connect(function(player)
 *   table.insert(saves[player].pets, "Fox")
 * end)
 * Players.PlayerRemoving:Connect(function(player) save(player, saves[player]) end)
 * }</pre>
 */
@RuleInfo(id = "shared-default-table", level = Level.ERROR)
public final class SharedDefaultTable implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (PlayerSave save : analysis.playerSaves()) {
      SharedDefault shared = SharedDefault.of(analysis, save);
      if (shared != null) {
        reporter.report(finding(shared));
      }
    }
  }

  private static Finding finding(SharedDefault shared) {
    String template = Excerpts.quote(shared.use(), "this table");
    String field = shared.field() == null ? null : "`" + Patterns.display(shared.field()) + "`";
    Story story =
        new Story()
            .at(
                shared.use(),
                field == null
                    ? "a new player is given " + template + " itself"
                    : "what a player is given from " + template + " is copied only one level deep")
            .at(shared.change(), "this changes it for all of them");
    Finding finding =
        Finding.at(
                shared.use().span(),
                field == null
                    ? "all new players share one default table"
                    : (shared.isForOldSaves()
                        ? "all players whose save lacks " + field + " are given the same table"
                        : "all new players share the " + field + " table of the defaults"))
            .withTrace(story.steps())
            .withHelp(
                "give each player a deep copy, or build the defaults in a function that returns a new table");
    return shared.isForOldSaves() ? finding.withLevel(Level.WARNING) : finding;
  }
}
