package dev.saveproof.rules.failure;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.failure.Delay;
import dev.saveproof.analyzer.failure.Retries;
import dev.saveproof.analyzer.failure.Retry;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a retry that waits no longer after each failure.
 *
 * <h2>Why it matters</h2>
 *
 * Requests fail mostly when the store is overloaded or the server's budget is spent. Attempts that
 * follow at once, or at a fixed pace, are all used up within the same trouble, and add to it.
 *
 * <h2>What counts</h2>
 *
 * A loop, a recursion or {@code Promise.retry} that repeats a request because it failed, with no
 * delay or with one that does not grow. Waiting for budget is no backoff. Timers, polling and
 * paging are not retries. A helper is reported once, however many requests go through it.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * for attempt = 1, 5 do
 *   if pcall(store.GetAsync, store, "Notice") then break end
 *   task.wait(1)
 * end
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
@RuleInfo(id = "retry-without-backoff", level = Level.WARNING)
public final class RetryWithoutBackoff implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Retries.of(analysis).gaps().forEach(reporter::undecided);
    for (Retry retry : Retries.of(analysis).all()) {
      Delay.Growth growth = retry.delay().growth();
      if (growth == Delay.Growth.NONE || growth == Delay.Growth.CONSTANT) {
        reporter.report(finding(retry, growth == Delay.Growth.NONE));
      }
    }
  }

  private static Finding finding(Retry retry, boolean isImmediate) {
    Story story = new Story().at(retry.request(), "this request fails");
    for (Site wait : retry.delay().waits()) {
      story.at(
          wait, isImmediate ? "this waits only for a frame" : "this waits no longer each time");
    }
    story.at(retry.site(), "the request is made again" + (isImmediate ? " at once" : ""));
    return Finding.at(
            Excerpts.head(retry.site()),
            isImmediate
                ? "this retries at once, so one short outage uses up every attempt"
                : "this retries at a fixed pace, which keeps the load on a store that is failing")
        .withTrace(story.steps())
        .withHelp(
            "wait longer after each failure, as in `task.wait(math.min(2 ^ attempt, 30) * (0.5 +"
                + " math.random()))`");
  }
}
