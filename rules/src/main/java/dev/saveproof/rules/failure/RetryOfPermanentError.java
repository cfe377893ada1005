package dev.saveproof.rules.failure;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.failure.Retries;
import dev.saveproof.analyzer.failure.Retry;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.stored.ClientValues;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a retry that repeats a request which a client can make invalid, whatever the error.
 *
 * <h2>Why it matters</h2>
 *
 * A key that is too long or a value that cannot be stored fails the same way every time. Retrying
 * it only holds the thread and spends the server's budget, and one client can cause that at will.
 *
 * <h2>What counts</h2>
 *
 * A remote's argument reaches the key or the value unchecked, and nothing between the attempts
 * tests the error. Logging the error is not a test.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * game.ReplicatedStorage.SetMotto.OnServerEvent:Connect(function(player, motto)
 *   for attempt = 1, 5 do
 *     if pcall(store.SetAsync, store, player.UserId, motto) then break end
 *     task.wait(2 ^ attempt + math.random())
 *   end
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * game.ReplicatedStorage.SetMotto.OnServerEvent:Connect(function(player, motto)
 *   for attempt = 1, 5 do
 *     local ok, problem = pcall(store.SetAsync, store, player.UserId, motto)
 *     if ok or string.match(problem, "^10%d") then break end
 *     task.wait(2 ^ attempt + math.random())
 *   end
 * end)
 * }</pre>
 */
@RuleInfo(id = "retry-of-permanent-error", level = Level.NOTE)
public final class RetryOfPermanentError implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Retries.of(analysis).gaps().forEach(reporter::undecided);
    for (Retry retry : Retries.of(analysis).all()) {
      ClientValues.Unchecked value =
          retry.inspectsError() ? null : ClientValues.of(analysis).reaching(retry.request());
      if (value != null) {
        Story story =
            new Story()
                .at(value.entry(), "a client sends this, and can make it invalid")
                .at(
                    retry.request(),
                    "the request then fails because of its " + (value.isKey() ? "key" : "value"))
                .at(retry.site(), "it is made again, with no look at the error");
        reporter.report(
            Finding.at(
                    Excerpts.head(retry.site()), "this retries errors that no attempt can get past")
                .withTrace(story.steps())
                .withHelp(
                    "check the client's value first, and stop retrying on errors 101 to 107"));
      }
    }
  }
}
