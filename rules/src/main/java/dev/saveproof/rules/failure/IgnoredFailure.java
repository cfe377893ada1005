package dev.saveproof.rules.failure;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.failure.Catch;
import dev.saveproof.analyzer.failure.Catches;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a protected request whose failure goes unnoticed.
 *
 * <h2>Why it matters</h2>
 *
 * A {@code pcall} whose result is dropped turns a lost write into silence. The game carries on as
 * if the data were stored, and no log shows that players are losing progress.
 *
 * <h2>What counts</h2>
 *
 * The failure is noticed when the status is tested, logged, stored or returned, when an {@code
 * xpcall} or {@code :catch} handler does something, or when the protected function sets a flag
 * after the request. Testing only the value of a read does not count: after a failure, that is the
 * error message.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerRemoving:Connect(function(player)
 *   pcall(store.SetAsync, store, player.UserId, coins[player])
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerRemoving:Connect(function(player)
 *   local ok, problem = pcall(store.SetAsync, store, player.UserId, coins[player])
 *   if not ok then warn("Could not save", player.UserId, problem) end
 * end)
 * }</pre>
 */
@RuleInfo(id = "ignored-failure", level = Level.WARNING)
public final class IgnoredFailure implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (Catch caught : Catches.of(analysis).all()) {
      if (caught.isIgnored()) {
        reporter.report(finding(caught));
      }
    }
  }

  private static Finding finding(Catch caught) {
    Operation operation = caught.request().operation();
    Story story =
        new Story()
            .at(caught.request(), "this request fails")
            .at(caught.site(), "the failure is caught here, and nothing looks at it");
    return Finding.at(
            Excerpts.head(caught.site()),
            "a failed `"
                + operation.method()
                + "` goes unnoticed, and the game carries on as if "
                + (operation.changesStore() ? "it had worked" : "nothing were stored"))
        .withTrace(story.steps())
        .withHelp(
            "keep the results, as in `local ok, problem = pcall(...)`, and `warn` if not `ok`");
  }
}
