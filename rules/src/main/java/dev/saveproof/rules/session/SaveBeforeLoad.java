package dev.saveproof.rules.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.save.FailedLoad;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a leave handler that can write starting values while the player's save is still loading.
 *
 * <h2>Why it matters</h2>
 *
 * A load takes a moment, and many seconds when the store is busy. A player who gives up and leaves
 * in that time has the starting values stored over their real progress.
 *
 * <h2>What counts</h2>
 *
 * The player's state exists before the read returns, or the leave handler makes do without it, and
 * nothing stops the write. A flag that is only raised when the load fails does not help. It is safe
 * to make the state after the read, to check a flag that the finished load raises, or to wait for
 * the load.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   coins[player] = 0
 *   local ok, saved = pcall(store.GetAsync, store, player.UserId)
 *   coins[player] = if ok then saved or 0 else nil
 * end)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, saved = pcall(store.GetAsync, store, player.UserId)
 *   if ok then coins[player] = saved or 0 end
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   if coins[player] then save(player) end
 * end)
 * }</pre>
 */
@RuleInfo(id = "save-before-load", level = Level.ERROR)
public final class SaveBeforeLoad implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (PlayerSave save : analysis.playerSaves()) {
      FailedLoad outcome = analysis.saves().afterEarlyLeave(save);
      if (outcome instanceof FailedLoad.Overwrite overwrite) {
        reporter.report(finding(save, overwrite));
      } else if (outcome instanceof FailedLoad.Unknown unknown) {
        reporter.undecided(new Undecided(Excerpts.head(unknown.load()), unknown.blocker(), true));
      }
    }
  }

  private static Finding finding(PlayerSave save, FailedLoad.Overwrite overwrite) {
    FailedLoad.State state = overwrite.state();
    Story story = new Story();
    if (state != null && !state.isSkipped()) {
      story.at(state.site(), state.name() + " gets its starting values");
    }
    story.at(overwrite.load(), "this read has not returned yet");
    if (state != null && state.isSkipped()) {
      story.at(state.site(), "so the saved data is not in " + state.name() + " yet");
    }
    story
        .entry(overwrite.write().context().entry())
        .at(
            overwrite.write(),
            "the starting values replace the real save in " + save.address().storeLabel());
    return Finding.at(
            Excerpts.request(overwrite.load()),
            "a player who leaves during this load has their save overwritten with defaults")
        .withTrace(story.steps())
        .withHelp(
            "mark the player as loaded only after the read has returned and its data is in place, and skip every save without that mark");
  }
}
