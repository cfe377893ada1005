package dev.saveproof.rules.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.SilentFailure;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import java.util.HashSet;
import java.util.Set;

/**
 * Reports a player who plays on after a failed load, unaware that nothing will be saved.
 *
 * <h2>Why it matters</h2>
 *
 * Not saving after a failed load protects the old progress. But the player sees a new game,
 * believes their progress gone, and loses all that they earn or buy in this visit.
 *
 * <h2>What counts</h2>
 *
 * The read's failure is caught, every later write is skipped, and the player is not kicked,
 * teleported or sent anything that they would not get after a successful load. A warning in the
 * server's log tells them nothing. A game that keeps trying to load is not reported.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, saved = pcall(store.GetAsync, store, player.UserId)
 *   if ok then coins[player] = saved or 0 else warn(saved) end
 * end)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   local ok, saved = pcall(store.GetAsync, store, player.UserId)
 *   if ok then coins[player] = saved or 0 else player:Kick("Your data did not load. Please rejoin.") end
 * end)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * }</pre>
 */
@RuleInfo(id = "plays-unsaved-after-failed-load", level = Level.WARNING)
public final class PlaysUnsavedAfterFailedLoad implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Set<Site> handlers = new HashSet<>();
    for (PlayerSave save : analysis.playerSaves()) {
      Effect.Request load = SilentFailure.of(analysis, save);
      if (load != null && handlers.add(load.context().entry().site())) {
        Story story =
            new Story()
                .entry(load.context().entry())
                .at(load, "this read fails, and the player is neither kicked nor told")
                .at(
                    save.writes().get(0),
                    "this write never happens, so all that they earn is lost");
        reporter.report(
            Finding.at(
                    Excerpts.request(load),
                    "after a failed load the player plays on, and nothing is saved")
                .withTrace(story.steps())
                .withHelp(
                    "kick the player with a message that asks them to rejoin, or tell them that their progress will not be saved"));
      }
    }
  }
}
