package dev.saveproof.rules.budget;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import dev.saveproof.analyzer.traffic.Budget;
import dev.saveproof.analyzer.traffic.Recurring;
import dev.saveproof.analyzer.traffic.Traffic;
import java.util.ArrayList;
import java.util.List;

/**
 * Reports a timer that asks for more requests than a server is allowed.
 *
 * <h2>Why it matters</h2>
 *
 * A server has a budget for each kind of request, such as 60 writes a minute and 40 more for each
 * player. Past it, requests wait in a queue of 30, and then fail. The saves of players who leave
 * stand in the same queue.
 *
 * <h2>What counts</h2>
 *
 * A timer with a constant period whose requests pass the default budget with 1 player or with 50.
 * Only requests that it makes in every turn are counted, and a repeated {@code GetAsync} counts
 * once in four seconds, as it is cached. A game that calls {@code SetRateLimitForRequestType} is
 * not reported.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * while task.wait(0.5) do
 *   for _, player in Players:GetPlayers() do
 *     task.spawn(save, player)
 *   end
 * end
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * while task.wait(60) do
 *   for _, player in Players:GetPlayers() do
 *     task.spawn(save, player)
 *     task.wait(0.5)
 *   end
 * end
 * }</pre>
 */
@RuleInfo(id = "budget-exceeded", level = Level.WARNING)
public final class BudgetExceeded implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Traffic traffic = Traffic.of(analysis);
    for (List<Recurring> timer :
        traffic.setsOwnLimits() ? List.<List<Recurring>>of() : traffic.byTimer()) {
      List<Recurring> certain = new ArrayList<>(timer);
      // A write in every frame is another rule's.
      certain.removeIf(one -> one.when() != Recurring.When.ALWAYS || one.isWriteInEveryFrame());
      for (Recurring one : certain) {
        for (Budget budget : Budget.of(one.request())) {
          for (int players : new int[] {1, 50}) {
            double asked = Traffic.perMinute(certain, budget, players);
            if (Math.round(asked) > budget.perMinute(players)) {
              reporter.report(finding(one, budget, players, asked));
            }
          }
        }
      }
    }
  }

  private static Finding finding(Recurring timed, Budget budget, int players, double asked) {
    Story story =
        new Story()
            .at(
                timed.timer().site(),
                "this comes round every " + Excerpts.seconds(timed.roundedPeriod()))
            .callsBetween(timed.timer(), timed.request())
            .at(
                timed.request(),
                timed.isPerPlayer()
                    ? "each turn makes this request for every player"
                    : "each turn makes this request");
    String message =
        "with "
            + players
            + (players == 1 ? " player" : " players")
            + " this timer asks for "
            + Math.round(asked)
            + " "
            + budget.label()
            + " a minute, and the budget is "
            + budget.perMinute(players);
    return Finding.at(Excerpts.head(timed.timer().site()), message)
        .withTrace(story.steps())
        .withHelp("make the period longer, and skip what has not changed");
  }
}
