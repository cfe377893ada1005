package dev.saveproof.rules.transform;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import dev.saveproof.analyzer.transform.SideEffect;
import dev.saveproof.analyzer.transform.Transform;
import dev.saveproof.analyzer.transform.Transforms;
import java.util.HashSet;
import java.util.Set;

/**
 * Reports an {@code UpdateAsync} transform that changes the game's state.
 *
 * <h2>Why it matters</h2>
 *
 * Roblox runs a transform again whenever another server wrote first, and the write can still fail
 * after it has run. Whatever else the transform does can happen twice, or happen for a write that
 * never lands: a reward is paid double, or paid and never recorded.
 *
 * <h2>What counts</h2>
 *
 * Adding to, inserting into or removing from anything outside the transform, creating or destroying
 * an Instance, firing a remote or a signal, kicking, and starting a thread, in the transform or in
 * a function that it calls. Logging, changing its own argument, and assigning a value that the next
 * run simply replaces are fine.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   pcall(store.UpdateAsync, store, `gift_{player.UserId}`, function(gift)
 *     coins[player] += gift or 0
 *     return 0
 *   end)
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local amount = 0
 *   local ok = pcall(store.UpdateAsync, store, `gift_{player.UserId}`, function(gift)
 *     amount = gift or 0
 *     return 0
 *   end)
 *   if ok then coins[player] += amount end
 * end)
 * }</pre>
 */
@RuleInfo(id = "impure-transform", level = Level.WARNING)
public final class ImpureTransform implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Set<Site> causes = new HashSet<>();
    for (Transform transform : Transforms.of(analysis).all()) {
      if (!transform.sideEffects().isEmpty() && causes.add(transform.sideEffects().get(0).site())) {
        reporter.report(finding(transform, transform.sideEffects().get(0)));
      }
    }
  }

  private static Finding finding(Transform transform, SideEffect effect) {
    String deed =
        switch (effect.kind()) {
          case ADDS -> "adds to a value outside it";
          case INSERTS -> "inserts into a table outside it";
          case REMOVES -> "removes something outside it";
          case CREATES -> "puts a new Instance in the game";
          case FIRES -> "fires an event";
          case KICKS -> "kicks a player";
          case STARTS_THREAD -> "starts a thread";
        };
    Story story = new Story().at(transform.request(), "`UpdateAsync` runs its transform");
    for (Context link : effect.context().chain()) {
      FunctionThing callee = link.function();
      if (link.isInTransform()
          && callee != null
          && callee != transform.function()
          && callee.name() != null) {
        story.at(link.site(), "this calls `" + callee.name() + "`");
      }
    }
    story.at(effect.site(), "this happens on every run, whether or not the write lands");
    return Finding.at(
            Excerpts.request(transform.request()),
            "this transform " + deed + ", and can run more than once")
        .withTrace(story.steps())
        .withHelp(
            "let the transform only work out the new value, and act on it once `UpdateAsync` has"
                + " succeeded");
  }
}
