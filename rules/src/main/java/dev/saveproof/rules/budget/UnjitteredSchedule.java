package dev.saveproof.rules.budget;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import dev.saveproof.analyzer.traffic.Recurring;
import dev.saveproof.analyzer.traffic.Traffic;

/**
 * Reports a recurring request that every server makes on the same fixed schedule.
 *
 * <h2>Why it matters</h2>
 *
 * After an update or an outage many servers start together. With one period and no offset they stay
 * in step, and their requests reach the experience's shared budget in bursts.
 *
 * <h2>What counts</h2>
 *
 * A timer that starts with the server and has a constant period. A random wait before it or inside
 * it is an offset, and so is a timer that each player's arrival starts.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * while task.wait(300) do
 *   print(pcall(store.GetAsync, store, "Notice"))
 * end
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * task.wait(300 * math.random())
 * while task.wait(300) do
 *   print(pcall(store.GetAsync, store, "Notice"))
 * end
 * }</pre>
 */
@RuleInfo(id = "unjittered-schedule", level = Level.NOTE)
public final class UnjitteredSchedule implements Rule {
  /** A faster timer only looks for work, so its condition says when the requests are made. */
  private static final double MAX_POLL_SECONDS = 15;

  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (Recurring timed : Traffic.of(analysis).recurring()) {
      if (timed.isInStep()
          && (timed.when() != Recurring.When.SOMETIMES || timed.period(1) > MAX_POLL_SECONDS)) {
        Story story =
            new Story()
                .at(
                    timed.timer().site(),
                    "this starts with the server, and comes round every "
                        + Excerpts.seconds(timed.roundedPeriod()))
                .callsBetween(timed.timer(), timed.request())
                .at(timed.request(), "servers that started together make this request together");
        reporter.report(
            Finding.at(
                    Excerpts.head(timed.timer().site()),
                    "every server runs this timer on the same schedule")
                .withTrace(story.steps())
                .withHelp(
                    "wait a random part of the period before the first turn, as with `task.wait(period * math.random())`"));
      }
    }
  }
}
