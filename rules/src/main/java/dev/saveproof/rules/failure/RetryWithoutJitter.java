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
 * Reports a growing retry delay that has no random part.
 *
 * <h2>Why it matters</h2>
 *
 * An outage fails requests on every server at the same moment. With the same delays, they all come
 * back at the same moments too, in waves that can fail again.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * for attempt = 1, 5 do
 *   if pcall(store.GetAsync, store, "Notice") then break end
 *   task.wait(2 ^ attempt)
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
@RuleInfo(id = "retry-without-jitter", level = Level.NOTE)
public final class RetryWithoutJitter implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Retries.of(analysis).gaps().forEach(reporter::undecided);
    for (Retry retry : Retries.of(analysis).all()) {
      Delay delay = retry.delay();
      if (delay.growth() == Delay.Growth.GROWING && !delay.hasJitter()) {
        Site wait = delay.waits().get(delay.waits().size() - 1);
        Story story =
            new Story()
                .at(retry.request(), "an outage fails this request on every server")
                .at(wait, "they all wait exactly as long, and retry together");
        reporter.report(
            Finding.at(Excerpts.head(wait), "this retry delay has no random part")
                .withTrace(story.steps())
                .withHelp("multiply the delay by `0.5 + math.random()`"));
      }
    }
  }
}
