package dev.saveproof.rules.transform;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import dev.saveproof.analyzer.transform.Transforms;
import dev.saveproof.analyzer.transform.TrustedFlag;

/**
 * Reports a flag that a transform sets, and that is taken as proof of the write.
 *
 * <h2>Why it matters</h2>
 *
 * A transform runs before its value is stored, and the request can fail after it. A flag that it
 * sets says what it meant to write. Code that believes the flag alone pays a reward that was never
 * recorded, so the player can claim it again.
 *
 * <h2>What counts</h2>
 *
 * The game does something after a failed request that it would not do had the transform not run. A
 * flag that says why the transform refused to write is fine, and so is a failure that throws past
 * the flag's use.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local claimed = false
 *   pcall(store.UpdateAsync, store, `gift_{player.UserId}`, function(taken)
 *     claimed = not taken
 *     return true
 *   end)
 *   if claimed then coins[player] += 100 end
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local claimed = false
 *   local ok = pcall(store.UpdateAsync, store, `gift_{player.UserId}`, function(taken)
 *     claimed = not taken
 *     return true
 *   end)
 *   if ok and claimed then coins[player] += 100 end
 * end)
 * }</pre>
 */
@RuleInfo(id = "transform-outcome-trusted", level = Level.WARNING)
public final class TransformOutcomeTrusted implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (TrustedFlag trusted : Transforms.of(analysis).trustedFlags(reporter)) {
      String flag = Excerpts.quote(trusted.flag(), "a flag");
      Story story =
          new Story()
              .at(trusted.flag(), "the transform sets " + flag)
              .at(trusted.request(), "the request then fails, and the failure is caught")
              .at(trusted.use(), "this goes on as if the write had landed");
      reporter.report(
          Finding.at(
                  Excerpts.request(trusted.request()),
                  flag + " is taken as proof of this write, which can fail after setting it")
              .withTrace(story.steps())
              .withHelp("believe what the transform has set only if the request has succeeded"));
    }
  }
}
