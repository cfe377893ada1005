package dev.saveproof.rules.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.FailedLoad;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import org.jspecify.annotations.Nullable;

/**
 * Reports defaults that can overwrite a player save after its load fails.
 *
 * <h2>Why it matters</h2>
 *
 * A failed read does not mean a new player. Save the starting values, and a brief outage erases
 * real progress. Kicking is not enough, because the leave handler still runs.
 *
 * <h2>What counts</h2>
 *
 * The read fails, caught or not; the server is left with default or empty state for the player; and
 * a later write stores that state under the same key. A game is safe when every write is cut off
 * after a failed read: by having no entry for the player, by a flag that each way of saving checks,
 * or by making the state only on success. Defaults after a successful read of {@code nil} are
 * right.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, saved = pcall(store.GetAsync, store, player.UserId)
 *   coins[player] = ok and saved or 0
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   save(player, coins[player])
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, saved = pcall(store.GetAsync, store, player.UserId)
 *   if ok then coins[player] = saved or 0 else player:Kick("Please rejoin.") end
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   if coins[player] then save(player, coins[player]) end
 * end)
 * }</pre>
 */
@RuleInfo(id = "default-on-failed-load", level = Level.ERROR)
public final class DefaultOnFailedLoad implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (PlayerSave save : analysis.playerSaves()) {
      FailedLoad outcome = analysis.afterFailedLoad(save);
      if (outcome instanceof FailedLoad.Overwrite overwrite) {
        reporter.report(finding(save, overwrite, analysis.timers().timerOf(overwrite.write())));
      } else if (outcome instanceof FailedLoad.Unknown unknown) {
        reporter.undecided(new Undecided(Excerpts.head(unknown.load()), unknown.blocker(), true));
      }
    }
  }

  private static Finding finding(
      PlayerSave save, FailedLoad.Overwrite overwrite, @Nullable Context timer) {
    Effect.Request load = overwrite.load();
    Effect.Request write = overwrite.write();
    FailedLoad.State state = overwrite.state();
    Story story = new Story();
    if (state != null) {
      story.callInFunctionOf(state.site(), load, "this loads the player's save");
    }
    story.at(load, load.context().isProtected() ? "this read fails" : "this read fails and throws");
    if (state != null) {
      story.at(state.site(), describe(state));
    }
    if (overwrite.kick() != null && write.trigger() == Trigger.LEAVE) {
      story.at(overwrite.kick().site(), "the kick does not stop the leave handler");
    }
    if (timer != null) {
      story.at(timer.site(), "this timer comes round");
    } else if (write.context().entry() != load.context().entry()) {
      story.entry(write.context().entry());
    }
    story.at(write, "the starting values replace the real save in " + save.address().storeLabel());
    return Finding.at(
            Excerpts.request(load), "a failed load lets defaults overwrite this player's save")
        .withTrace(story.steps())
        .withHelp(
            "mark the player as loaded only after a successful read, skip every save without that mark, and kick the player with a message when the read fails");
  }

  private static String describe(FailedLoad.State state) {
    return state.isSkipped()
        ? "the saved data never arrives in " + state.name()
        : state.name() + " is left holding starting values";
  }
}
