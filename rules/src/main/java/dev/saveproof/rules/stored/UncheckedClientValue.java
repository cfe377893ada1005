package dev.saveproof.rules.stored;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.stored.ClientValues;
import dev.saveproof.analyzer.stored.Contents;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a remote's argument that is stored, or becomes a key, without the checks it needs.
 *
 * <h2>Why it matters</h2>
 *
 * A client can send anything: an Instance, a huge string, bytes that are not UTF-8. Once that is in
 * a save, every later write of it fails. Exploiters do this on purpose, to trade items away and
 * then rejoin with their old save.
 *
 * <h2>What counts</h2>
 *
 * A stored string needs its type, length and UTF-8 checked; a key, its type and length. A test for
 * a number or a boolean is enough, and so is a look-up in a table of allowed values, in the handler
 * or in any function on the way. A table needs its contents checked. A handler that runs only in
 * Studio, or only for the game's staff, is trusted.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local saves = {}
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, data = pcall(store.GetAsync, store, player.UserId)
 *   if ok then saves[player] = data or { pet = "Rex" } end
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   if saves[player] then save(player, saves[player]) end
 * end)
 * game:GetService("ReplicatedStorage").Rename.OnServerEvent:Connect(function(player, name)
 *   saves[player].pet = name
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local saves = {}
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, data = pcall(store.GetAsync, store, player.UserId)
 *   if ok then saves[player] = data or { pet = "Rex" } end
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   if saves[player] then save(player, saves[player]) end
 * end)
 * game:GetService("ReplicatedStorage").Rename.OnServerEvent:Connect(function(player, name)
 *   if typeof(name) == "string" and #name <= 24 and utf8.len(name) then
 *     saves[player].pet = name
 *   end
 * end)
 * }</pre>
 */
@RuleInfo(id = "unchecked-client-value", level = Level.WARNING)
public final class UncheckedClientValue implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Contents.gaps(analysis).forEach(reporter::undecided);
    for (ClientValues.Unchecked value : ClientValues.of(analysis).byHandler()) {
      String lack =
          switch (value.lack()) {
            case TYPE -> "with no check of its type";
            case CONTENTS -> "with no check of what is in it";
            case LENGTH -> "with no limit on its length";
            case ENCODING -> "with no check that it is valid UTF-8";
          };
      Story story = new Story().at(value.entry(), "a client chooses this");
      if (!value.place().equals(value.request())
          && !value.place().span().equals(value.entry().span())) {
        story.at(value.place(), "it goes into the stored table");
      }
      story.at(
          value.request(),
          value.isKey()
              ? "the client picks the key, and can make this fail"
              : "one bad value makes this write fail, and every later one");
      reporter.report(
          Finding.at(
                  Excerpts.head(value.entry()),
                  "a client's value " + (value.isKey() ? "becomes a key " : "is stored ") + lack)
              .withTrace(story.steps())
              .withHelp(
                  value.lack() == ClientValues.Lack.CONTENTS
                      ? "copy the fields that you expect into a new table, checking each"
                      : "look it up among the allowed values, or check its type; for a string also its length, and `utf8.len(text)`"));
    }
  }
}
