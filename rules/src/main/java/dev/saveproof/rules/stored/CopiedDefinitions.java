package dev.saveproof.rules.stored;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.stored.Contents;
import dev.saveproof.analyzer.stored.CopiedDefinition;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports whole entries of a table of definitions that are put into a save.
 *
 * <h2>Why it matters</h2>
 *
 * The save then holds the price, the stats and the text as they were on that day. A later change to
 * the definition never reaches those who own the item, and every copy takes room.
 *
 * <h2>What counts</h2>
 *
 * An entry of a constant table of like records, or a copy of one, that a function puts into a
 * stored table. An id, with whatever is the player's own, is fine.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local saves = {}
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, data = pcall(store.GetAsync, store, player.UserId)
 *   if ok then saves[player] = data or { pets = {} } end
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   if saves[player] then save(player, saves[player]) end
 * end)
 * local PETS = {
 *   Fox = { rarity = "Rare", multiplier = 1.5 },
 *   Owl = { rarity = "Epic", multiplier = 2.5 },
 * }
 * local function hatch(player, id)
 *   table.insert(saves[player].pets, PETS[id])
 * end
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local saves = {}
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, data = pcall(store.GetAsync, store, player.UserId)
 *   if ok then saves[player] = data or { pets = {} } end
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   if saves[player] then save(player, saves[player]) end
 * end)
 * local PETS = {
 *   Fox = { rarity = "Rare", multiplier = 1.5 },
 *   Owl = { rarity = "Epic", multiplier = 2.5 },
 * }
 * local function hatch(player, id)
 *   table.insert(saves[player].pets, { id = id, level = 1 })
 * end
 * }</pre>
 */
@RuleInfo(id = "copied-definitions", level = Level.NOTE)
public final class CopiedDefinitions implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Contents.gaps(analysis).forEach(reporter::undecided);
    for (CopiedDefinition copy : CopiedDefinition.all(analysis)) {
      Story story =
          new Story()
              .at(copy.definition(), "this is the same for every player")
              .at(copy.place(), "all of it goes into the save")
              .at(copy.write(), "it is stored, and no later change to the definition reaches it");
      reporter.report(
          Finding.at(
                  Excerpts.head(copy.place()),
                  "this saves a whole definition where its id would do")
              .withTrace(story.steps())
              .withHelp(
                  "save the id and what is the player's own, and look the rest up when it is needed"));
    }
  }
}
