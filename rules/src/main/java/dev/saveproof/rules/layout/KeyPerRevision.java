package dev.saveproof.rules.layout;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.layout.Keys;
import dev.saveproof.analyzer.layout.Lifetimes;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import java.util.Objects;

/**
 * Reports copies of a record that are written under keys with a timestamp or a counter.
 *
 * <h2>Why it matters</h2>
 *
 * Roblox already keeps one version of each key for every hour, for 30 days. Copies under new keys
 * never expire: they use up storage and the write budget, and a request to erase a player's data
 * has to find them all.
 *
 * <h2>What counts</h2>
 *
 * A write whose key holds the time or a count, of a record that the script keeps, or that is also
 * loaded or written under another key. A log entry is no copy, and neither is a record of the day
 * that is read back under the day's key.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerRemoving:Connect(function(player)
 *   local data = { coins = coins[player] }
 *   pcall(store.SetAsync, store, player.UserId, data)
 *   pcall(store.SetAsync, store, player.UserId .. "_" .. os.time(), data)
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerRemoving:Connect(function(player)
 *   pcall(store.SetAsync, store, player.UserId, { coins = coins[player], at = os.time() })
 * end)
 * }</pre>
 */
@RuleInfo(id = "key-per-revision", level = Level.NOTE)
public final class KeyPerRevision implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (Keys.Part part : Lifetimes.of(analysis).revisions()) {
      Effect.Request write = Objects.requireNonNull(part.request());
      Story story =
          new Story()
              .at(
                  part.source(),
                  part.kind() == Keys.Source.CLOCK
                      ? "the time goes into the key"
                      : "this count goes into the key")
              .at(write, "so each write leaves one more copy, for good");
      reporter.report(
          Finding.at(
                  Excerpts.request(write),
                  "this keeps old copies of a record, which its versions do already")
              .withTrace(story.steps())
              .withHelp(
                  "write one key, and reach earlier states with `ListVersionsAsync` and `GetVersionAsync`"));
    }
  }
}
