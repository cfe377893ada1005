package dev.saveproof.rules.budget;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import dev.saveproof.analyzer.traffic.AssumedLimits;

/**
 * Reports code that paces requests by limits that it has written out itself.
 *
 * <h2>Why it matters</h2>
 *
 * The limits change. The six seconds between writes of one key were dropped in 2023, and waiting
 * them out only delays a save, at shutdown too. A formula for the budget goes out of date, and
 * knows nothing of what other scripts have spent.
 *
 * <h2>What counts</h2>
 *
 * A wait or a test of six to seven seconds between writes, and a sum such as {@code 60 + players *
 * 10} that sets a delay or a limit for requests. The same numbers in a game's own timing are left
 * alone.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local function saveAll()
 *   for _, player in Players:GetPlayers() do
 *     save(player)
 *     task.wait(60 / (60 + #Players:GetPlayers() * 10))
 *   end
 * end
 * while task.wait(120) do saveAll() end
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local service = game:GetService("DataStoreService")
 * local function saveAll()
 *   for _, player in Players:GetPlayers() do
 *     while service:GetRequestBudgetForRequestType(Enum.DataStoreRequestType.StandardWrite) < 5 do
 *       task.wait(1)
 *     end
 *     save(player)
 *   end
 * end
 * while task.wait(120) do saveAll() end
 * }</pre>
 */
@RuleInfo(id = "hard-coded-budget", level = Level.NOTE)
public final class HardCodedBudget implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (AssumedLimits.Assumption limit : AssumedLimits.of(analysis)) {
      boolean isCooldown = limit.kind() == AssumedLimits.Kind.COOLDOWN;
      Story story =
          new Story()
              .at(
                  limit.site(),
                  isCooldown
                      ? "this keeps writes six seconds apart"
                      : "this is a budget as it was once documented")
              .at(limit.request(), "it holds up this request");
      reporter.report(
          Finding.at(
                  Excerpts.head(limit.site()),
                  isCooldown
                      ? "this waits out a write cooldown that Roblox no longer has"
                      : "this works out the request budget from constants")
              .withTrace(story.steps())
              .withHelp(
                  isCooldown
                      ? "drop the wait; to keep writes of a key in order, start one only when the last has returned"
                      : "ask `DataStoreService:GetRequestBudgetForRequestType` what is left"));
    }
  }
}
