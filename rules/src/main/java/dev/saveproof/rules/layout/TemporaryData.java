package dev.saveproof.rules.layout;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.layout.Lifetimes;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports data in a data store that lasts only as long as a server, a visit or an hour.
 *
 * <h2>Why it matters</h2>
 *
 * A data store keeps every key for good, so each server that crashes leaves its record behind. A
 * memory store is faster, has a budget of its own, and drops an entry when its time is up.
 *
 * <h2>What counts</h2>
 *
 * A write under a key made from the {@code JobId}, or of a shared table with an entry for each
 * server; a key that is written on join and removed on leave; a record that says it expires within
 * an hour. A {@code JobId} inside a lasting record is fine, and so is one that only makes a log's
 * keys unique.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * while task.wait(60) do
 *   pcall(store.SetAsync, store, game.JobId, #Players:GetPlayers())
 * end
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local servers = game:GetService("MemoryStoreService"):GetHashMap("Servers")
 * while task.wait(60) do
 *   pcall(servers.SetAsync, servers, game.JobId, #Players:GetPlayers(), 180)
 * end
 * }</pre>
 */
@RuleInfo(id = "temporary-data", level = Level.NOTE)
public final class TemporaryData implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (Lifetimes.Temporary data : Lifetimes.of(analysis).temporaries()) {
      String sign =
          switch (data.sign()) {
            case KEYED_BY_SERVER -> "this means nothing once the server has closed";
            case EXPIRES -> "the data is of no use after this time";
            case REMOVED_ON_LEAVE ->
                "the key is removed when the player leaves, unless the server crashes";
          };
      Story story =
          new Story().at(data.write(), "this is stored with no expiry").at(data.evidence(), sign);
      reporter.report(
          Finding.at(
                  Excerpts.request(data.write()),
                  "this puts short-lived data in a store that keeps it for good")
              .withTrace(story.steps())
              .withHelp(
                  "keep it in a `MemoryStoreService` hash map or sorted map, with an expiry"));
    }
  }
}
