package dev.saveproof.rules.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.session.Moments;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import java.util.HashSet;
import java.util.Set;

/**
 * Reports a player save that is not written while its player plays.
 *
 * <h2>Why it matters</h2>
 *
 * A server that crashes runs no leave handler and no {@code BindToClose} callback, and a last write
 * can fail. Without an autosave, either costs the player their whole visit.
 *
 * <h2>What counts</h2>
 *
 * The save changes during play, and is written only on join, on leave, at shutdown, after a
 * purchase or on an admin's command. Any timer that writes it will do, and so will a write at some
 * point of play, such as the end of a round. A timer that only refreshes a leaderboard, or only
 * drains a queue of leave saves, will not.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * workspace.Mine.ClickDetector.MouseClick:Connect(function(player) coins[player] += 1 end)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(function(player)
 *   load(player)
 *   while task.wait(120) and player.Parent do
 *     save(player)
 *   end
 * end)
 * workspace.Mine.ClickDetector.MouseClick:Connect(function(player) coins[player] += 1 end)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * }</pre>
 */
@RuleInfo(id = "missing-autosave", level = Level.WARNING)
public final class MissingAutosave implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Set<Site> handlers = new HashSet<>();
    for (PlayerSave save : analysis.playerSaves()) {
      Moments moments = Moments.of(analysis, save);
      Moments.Lapse lapse = moments.withoutAutosave();
      if (lapse == null) {
        continue;
      }
      String unknown = moments.unknown();
      if (unknown != null) {
        reporter.undecided(new Undecided(Excerpts.request(lapse.write()), unknown, true));
      } else if (handlers.add(lapse.write().context().entry().site())) {
        reporter.report(finding(lapse));
      }
    }
  }

  private static Finding finding(Moments.Lapse lapse) {
    Story story = new Story().at(lapse.save().loads().get(0), "the save is read into memory");
    if (lapse.change() != null) {
      story.at(lapse.change(), "play changes it there");
    }
    story.at(lapse.write(), "the server crashes before this write, and the whole visit is lost");
    return Finding.at(
            Excerpts.request(lapse.write()),
            "nothing saves " + lapse.save().address().storeLabel() + " while a player plays")
        .withTrace(story.steps())
        .withHelp("save each player every minute or two, on a timer that starts when they join");
  }
}
