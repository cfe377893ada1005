package dev.saveproof.rules.transform;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Reports an {@code UpdateAsync} transform that can yield.
 *
 * <h2>Why it matters</h2>
 *
 * Roblox forbids a transform to yield. When it does, nothing is written, and as the yield often
 * sits on a rare branch or in a helper, tests in Studio pass.
 *
 * <h2>What counts</h2>
 *
 * Any wait, request, {@code Signal:Wait}, {@code :await()} or yielding member of the engine, in the
 * transform or in a function that it calls. A yield in a thread that the transform only starts does
 * not count. {@code WaitForChild} yields only when the child is missing, so by itself it is a
 * warning.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerRemoving:Connect(function(player)
 *   pcall(store.UpdateAsync, store, player.UserId, function()
 *     return { coins = coins[player], rank = player:GetRankInGroup(1) }
 *   end)
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerRemoving:Connect(function(player)
 *   local rank = player:GetRankInGroup(1)
 *   pcall(store.UpdateAsync, store, player.UserId, function()
 *     return { coins = coins[player], rank = rank }
 *   end)
 * end)
 * }</pre>
 */
@RuleInfo(id = "yield-in-transform", level = Level.ERROR)
public final class YieldInTransform implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Map<Site, Effect> worst = new LinkedHashMap<>();
    for (Effect effect : analysis.effects()) {
      Context transform = effect.context().inThread(Context.Kind.TRANSFORM);
      if (transform == null) {
        continue;
      }
      if (effect instanceof Effect.Yield || effect instanceof Effect.Request) {
        worst.merge(
            transform.site(),
            effect,
            (first, later) -> isMild(first) && !isMild(later) ? later : first);
      } else if (effect instanceof Effect.MissingCall call) {
        reporter.undecided(
            new Undecided(
                Excerpts.head(call.site()),
                "a transform calls `"
                    + Patterns.display(call.module())
                    + "`, a module that is missing or does not parse",
                false));
      }
    }
    for (Effect yielding : worst.values()) {
      Finding finding = finding(yielding);
      reporter.report(isMild(yielding) ? finding.withLevel(Level.WARNING) : finding);
    }
  }

  private static boolean isMild(Effect effect) {
    return effect instanceof Effect.Yield wait && wait.cause() == Effect.Yield.Cause.CHILD;
  }

  private static Finding finding(Effect yielding) {
    Context transform = Objects.requireNonNull(yielding.context().inThread(Context.Kind.TRANSFORM));
    Story story =
        new Story()
            .at(transform.site(), "`UpdateAsync` runs its transform")
            .callsBetween(transform, yielding)
            .at(
                yielding.site(),
                (isMild(yielding) ? "this yields if the child is not there yet" : "this yields")
                    + ", so nothing is written");
    return Finding.at(
            Excerpts.head(transform.site()), "this transform can yield, which cancels the write")
        .withTrace(story.steps())
        .withHelp("do the waiting before `UpdateAsync`, and let the transform use the result");
  }
}
