package dev.saveproof.rules.schema;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.schema.Migrations;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a table of migrations that lacks a step, or is never run on load.
 *
 * <h2>Why it matters</h2>
 *
 * New players and Studio tests start at the current version, so nothing shows. A returning player's
 * load throws at the missing step, or goes on with a save in a layout that the game no longer
 * reads.
 *
 * <h2>What counts</h2>
 *
 * For some version below the current one, the runner looks up a step that the table does not have.
 * If the runner asks first and goes on without it, the level is warning, and steps older than all
 * that the table has are taken to be retired. A table that no load can reach is reported too.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local migrations = {
 *   [1] = function(data) data.gems = 0 end,
 *   [3] = function(data) data.pets = {} end,
 * }
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, data = pcall(store.GetAsync, store, player.UserId)
 *   if not ok then return end
 *   data = data or { version = 3, coins = 0, gems = 0, pets = {} }
 *   for from = data.version, 2 do
 *     migrations[from](data)
 *     data.version = from + 1
 *   end
 *   coins[player] = data
 * end)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local migrations = {
 *   [1] = function(data) data.gems = 0 end,
 *   [2] = function(data) data.pets = {} end,
 * }
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, data = pcall(store.GetAsync, store, player.UserId)
 *   if not ok then return end
 *   data = data or { version = 3, coins = 0, gems = 0, pets = {} }
 *   for from = data.version, 2 do
 *     migrations[from](data)
 *     data.version = from + 1
 *   end
 *   coins[player] = data
 * end)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * }</pre>
 */
@RuleInfo(id = "migration-gap", level = Level.ERROR)
public final class MigrationGap implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (Migrations.Table table : Migrations.of(analysis).all()) {
      Site lookup = table.lookup();
      Migrations.Gap gap = table.gap();
      if (!table.isRun()) {
        reporter.report(neverRun(table));
      } else if (gap != null && lookup != null) {
        reporter.report(missingStep(table, lookup, gap));
      }
    }
  }

  private static Span opening(Migrations.Table table) {
    Span whole = table.site().span();
    return new Span(whole.file(), whole.start(), whole.start() + 1);
  }

  private static Finding neverRun(Migrations.Table table) {
    Story story = new Story().at(opening(table), "these steps bring old saves up to date");
    Site lookup = table.lookup();
    if (lookup != null) {
      story.at(lookup.span(), "this would run them, but no load leads here");
    }
    return Finding.at(opening(table), "these migrations are never run when a save loads")
        .withTrace(story.steps())
        .withHelp("run them on the loaded save, before the rest of the game sees it");
  }

  private static Finding missingStep(Migrations.Table table, Site lookup, Migrations.Gap gap) {
    String save =
        gap.version() == 0 ? "a save without a version" : "a save of version " + gap.version();
    String step = "step " + Patterns.display(gap.key());
    Story story =
        new Story()
            .at(opening(table), "there is no " + step + " here")
            .at(
                lookup.span(),
                save
                    + " looks it up, and "
                    + (gap.isTested() ? "goes on without it" : "gets no further"));
    Finding finding =
        Finding.at(opening(table), "the migrations lack " + step + ", which " + save + " needs")
            .withTrace(story.steps())
            .withHelp("add " + step + ", as an empty function if that version changed nothing");
    return gap.isTested() ? finding.withLevel(Level.WARNING) : finding;
  }
}
