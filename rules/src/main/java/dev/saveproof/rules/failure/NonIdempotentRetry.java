package dev.saveproof.rules.failure;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.failure.Retries;
import dev.saveproof.analyzer.failure.Retry;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import dev.saveproof.analyzer.transform.Increment;
import dev.saveproof.analyzer.transform.Transform;
import dev.saveproof.analyzer.transform.Transforms;

/**
 * Reports a retried increment or append that nothing stops from counting twice.
 *
 * <h2>Why it matters</h2>
 *
 * A write that throws may still have been applied. Retrying it then adds the coins, the win or the
 * gift a second time.
 *
 * <h2>What counts</h2>
 *
 * {@code IncrementAsync}, a transform that adds or appends to the stored value, and a read and
 * write that do so inside the retry. It is fine when the stored value is first searched for an id
 * or a time of the same change. A player save's own revision counter does not count.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   for attempt = 1, 5 do
 *     if pcall(store.IncrementAsync, store, player.UserId, 100) then break end
 *     task.wait(2 ^ attempt + math.random())
 *   end
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local id = game:GetService("HttpService"):GenerateGUID()
 *   local function grant(record)
 *     record = record or { coins = 0 }
 *     if record.lastGrant == id then return nil end
 *     return { coins = record.coins + 100, lastGrant = id }
 *   end
 *   for attempt = 1, 5 do
 *     if pcall(store.UpdateAsync, store, player.UserId, grant) then break end
 *     task.wait(2 ^ attempt + math.random())
 *   end
 * end)
 * }</pre>
 */
@RuleInfo(id = "non-idempotent-retry", level = Level.WARNING)
public final class NonIdempotentRetry implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Retries.of(analysis).gaps().forEach(reporter::undecided);
    for (Retry retry : Retries.of(analysis).all()) {
      Effect.Request request = retry.request();
      Transform transform = Transforms.of(analysis).transformOf(request);
      Increment increment = transform == null ? retry.increment() : transform.increment();
      if (request.operation() == Operation.INCREMENT) {
        reporter.report(finding(retry, Excerpts.request(request)));
      } else if (increment != null
          && (!increment.isGuarded() || retry.renewsId())
          && !(increment.isCount() && isOfSave(analysis, request))) {
        reporter.report(finding(retry, Excerpts.head(increment.site())));
      }
    }
  }

  private static boolean isOfSave(Analysis analysis, Effect.Request request) {
    for (PlayerSave save : analysis.playerSaves()) {
      if (request.canReach(save.address())) {
        return true;
      }
    }
    return false;
  }

  private static Finding finding(Retry retry, Span addition) {
    Story story = new Story();
    if (retry.request().operation() != Operation.INCREMENT) {
      story.at(addition, "this adds to the stored value");
    }
    story
        .at(retry.request(), "the write is applied, but the request throws")
        .at(retry.site(), "the retry adds it again");
    return Finding.at(addition, "a retry can apply this change twice")
        .withTrace(story.steps())
        .withHelp(
            "make an id before the first attempt, store it in the same `UpdateAsync`, and skip the"
                + " change if it is there");
  }
}
