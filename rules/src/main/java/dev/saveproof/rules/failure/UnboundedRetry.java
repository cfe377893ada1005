package dev.saveproof.rules.failure;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.failure.Retries;
import dev.saveproof.analyzer.failure.Retry;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a retry with neither a cap on attempts nor a deadline.
 *
 * <h2>Why it matters</h2>
 *
 * Some failures never pass: a value that is too large, a key that is too long, a long outage. A
 * retry without an end then holds its thread for good, spends the budget that other players need,
 * and leaves the player waiting with no word.
 *
 * <h2>What counts</h2>
 *
 * No count and no clock can end the retry while the request keeps failing. Stopping when the player
 * leaves or the server closes is not a limit.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * repeat
 *   local ok = pcall(store.GetAsync, store, "Notice")
 *   task.wait(2)
 * until ok
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * for attempt = 1, 5 do
 *   if pcall(store.GetAsync, store, "Notice") then break end
 *   task.wait(math.min(2 ^ attempt, 30) * (0.5 + math.random()))
 * end
 * }</pre>
 */
@RuleInfo(id = "unbounded-retry", level = Level.WARNING)
public final class UnboundedRetry implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Retries.of(analysis).gaps().forEach(reporter::undecided);
    for (Retry retry : Retries.of(analysis).all()) {
      if (!retry.isBounded()) {
        Story story =
            new Story()
                .at(retry.request(), "this request fails, and keeps failing")
                .at(retry.site(), "it is made again, and no count or deadline stops that");
        reporter.report(
            Finding.at(Excerpts.head(retry.site()), "this retries for as long as the request fails")
                .withTrace(story.steps())
                .withHelp("give up after a few attempts, and handle the failure"));
      }
    }
  }
}
