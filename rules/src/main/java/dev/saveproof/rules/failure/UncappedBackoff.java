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
 * Reports a retry delay that can grow past a minute, with no cap.
 *
 * <h2>Why it matters</h2>
 *
 * A delay that keeps doubling soon outlasts the outage by minutes. The player waits for data that
 * could have loaded, and a closing server has only 30 seconds.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * for attempt = 1, 10 do
 *   if pcall(store.GetAsync, store, "Notice") then break end
 *   task.wait(2 ^ attempt)
 * end
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * for attempt = 1, 10 do
 *   if pcall(store.GetAsync, store, "Notice") then break end
 *   task.wait(math.min(2 ^ attempt, 30) * (0.5 + math.random()))
 * end
 * }</pre>
 */
@RuleInfo(id = "uncapped-backoff", level = Level.NOTE)
public final class UncappedBackoff implements Rule {
  private static final double MAX_SECONDS = 60;

  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Retries.of(analysis).gaps().forEach(reporter::undecided);
    for (Retry retry : Retries.of(analysis).all()) {
      Delay delay = retry.delay();
      if (delay.growth() == Delay.Growth.GROWING
          && !delay.isCapped()
          && delay.longest() > MAX_SECONDS) {
        Site wait = delay.waits().get(delay.waits().size() - 1);
        String reach =
            Double.isInfinite(delay.longest())
                ? "grows without limit"
                : "grows to " + Excerpts.seconds(Math.rint(delay.longest())) + " or more";
        Story story =
            new Story()
                .at(retry.request(), "this request keeps failing")
                .at(wait, "each wait is longer than the last");
        reporter.report(
            Finding.at(Excerpts.head(wait), "this retry delay " + reach)
                .withTrace(story.steps())
                .withHelp("cap the delay, as in `math.min(delay, 30)`"));
      }
    }
  }
}
