package dev.saveproof.rules.transform;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import dev.saveproof.analyzer.transform.Transform;
import dev.saveproof.analyzer.transform.Transforms;

/**
 * Reports a transform that works out a new value and never returns it.
 *
 * <h2>Why it matters</h2>
 *
 * A transform that returns nothing cancels the write, and {@code UpdateAsync} still succeeds.
 * Changing the argument stores nothing. No error shows, and nothing is ever saved.
 *
 * <h2>What counts</h2>
 *
 * No path returns a value. A transform that cancels on some paths is fine, and so is one that only
 * hands the stored value out, to read it past the cache.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   pcall(store.UpdateAsync, store, player.UserId, function(record)
 *     record = record or { visits = 0 }
 *     record.visits += 1
 *   end)
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   pcall(store.UpdateAsync, store, player.UserId, function(record)
 *     record = record or { visits = 0 }
 *     record.visits += 1
 *     return record
 *   end)
 * end)
 * }</pre>
 */
@RuleInfo(id = "transform-returns-nothing", level = Level.ERROR)
public final class TransformReturnsNothing implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (Transform transform : Transforms.of(analysis).all()) {
      Site change = transform.unreturned();
      if (change != null) {
        Story story =
            new Story()
                .at(transform.request(), "`UpdateAsync` runs its transform")
                .at(change, "the new value is worked out")
                .at(
                    Excerpts.end(transform.function().site()),
                    "the transform returns nothing, which cancels the write");
        reporter.report(
            Finding.at(
                    Excerpts.request(transform.request()),
                    "this transform never returns its new value, so nothing is ever written")
                .withTrace(story.steps())
                .withHelp("end the transform with `return` and the value to store"));
      }
    }
  }
}
