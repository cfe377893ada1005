package dev.saveproof.rules.budget;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.layout.Keys;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import dev.saveproof.analyzer.traffic.Recurring;
import dev.saveproof.analyzer.traffic.Traffic;

/**
 * Reports one key that every server writes for each player, or more than once a minute.
 *
 * <h2>Why it matters</h2>
 *
 * A key has one limit for all servers together, and their updates conflict and run again. It works
 * in a small game. In a large one the writes are throttled, and use up budget that the players'
 * saves need.
 *
 * <h2>What counts</h2>
 *
 * A write under a constant store, scope and key that is made on every join, leave or respawn, or on
 * a timer of under 60 seconds. A write that waits for something rare, such as a new record, is not
 * reported.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function()
 *   pcall(store.IncrementAsync, store, "Visits", 1)
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local visits = 0
 * Players.PlayerAdded:Connect(function()
 *   visits += 1
 * end)
 * while task.wait(240 + 120 * math.random()) do
 *   local count = visits
 *   visits = 0
 *   pcall(store.IncrementAsync, store, "Visits_" .. math.random(16), count)
 * end
 * }</pre>
 */
@RuleInfo(id = "hot-key", level = Level.WARNING)
public final class HotKey implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Traffic traffic = Traffic.of(analysis);
    Keys keys = Keys.of(analysis);
    for (Recurring timed : traffic.recurring()) {
      Effect.Request write = timed.request();
      boolean isOften = timed.period(1) < 60;
      if ((isOften || timed.isPerPlayer())
          && timed.when() != Recurring.When.SOMETIMES
          && isSharedWrite(keys, write)) {
        Story story =
            new Story()
                .at(
                    timed.timer().site(),
                    "this comes round every " + Excerpts.seconds(timed.roundedPeriod()))
                .callsBetween(timed.timer(), write);
        reporter.report(
            finding(
                write,
                story,
                isOften ? "every " + Excerpts.seconds(timed.roundedPeriod()) : "for each player"));
      }
    }
    for (Effect.Request write : analysis.requests()) {
      if (isSharedWrite(keys, write) && traffic.isMadeForEachPlayer(write)) {
        reporter.report(finding(write, new Story().pathTo(write), "for each player"));
      }
    }
  }

  private static boolean isSharedWrite(Keys keys, Effect.Request request) {
    return request.operation().changesStore() && keys.isShared(request);
  }

  private static Finding finding(Effect.Request write, Story story, String when) {
    String key = '"' + Patterns.display(write.addresses().get(0).key()) + '"';
    return Finding.at(Excerpts.request(write), "every server writes the key " + key + " " + when)
        .withTrace(
            story.at(write, "with many servers, these writes conflict and are throttled").steps())
        .withHelp(
            "gather changes in memory and write them every few minutes, spread over several keys; or use a memory store");
  }
}
