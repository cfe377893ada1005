package dev.saveproof.rules.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.session.DroppedLoad;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a read of a player's record whose value never reaches the code that needs it.
 *
 * <h2>Why it matters</h2>
 *
 * The read succeeds, so nothing is logged. Every player starts from nothing, and the next write
 * stores that over their progress.
 *
 * <h2>What counts</h2>
 *
 * The function given to {@code pcall} does not return the value, a {@code local} inside it hides
 * the variable that was meant, a helper does not pass the value on, or the success flag is taken
 * for the data. A value that is only printed is not used.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, saved = pcall(function()
 *     store:GetAsync(player.UserId)
 *   end)
 *   if ok then coins[player] = saved or 0 end
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, saved = pcall(function()
 *     return store:GetAsync(player.UserId)
 *   end)
 *   if ok then coins[player] = saved or 0 end
 * end)
 * }</pre>
 */
@RuleInfo(id = "discarded-load", level = Level.ERROR)
public final class DiscardedLoad implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (DroppedLoad dropped : DroppedLoad.all(analysis)) {
      Story story =
          new Story()
              .pathTo(dropped.load())
              .at(dropped.load(), "this reads the player's record")
              .at(dropped.end(), fate(dropped.reason()));
      reporter.report(
          Finding.at(
                  Excerpts.request(dropped.load()),
                  "what this reads is never used, so the player starts from nothing")
              .withTrace(story.steps())
              .withHelp(help(dropped.reason())));
    }
  }

  private static String fate(DroppedLoad.Reason reason) {
    return switch (reason) {
      case NOT_TAKEN -> "the result is neither kept nor returned";
      case FLAG_TAKEN -> "the first result is the success flag, not the data";
      case NEVER_READ -> "it goes into a variable that nothing uses";
      case OVERWRITTEN -> "the function returns nothing, so this sets the variable back to nil";
    };
  }

  private static String help(DroppedLoad.Reason reason) {
    return reason == DroppedLoad.Reason.FLAG_TAKEN
        ? "take both results, in this order: `local ok, data = pcall(...)`"
        : "`return` the value from the function that reads it, and take it with `local ok, data = pcall(...)`";
  }
}
