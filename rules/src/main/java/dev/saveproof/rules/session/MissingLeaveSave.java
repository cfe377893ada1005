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
import dev.saveproof.analyzer.session.DroppedState;
import dev.saveproof.analyzer.session.Moments;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import java.util.HashSet;
import java.util.Set;

/**
 * Reports a player save that nothing writes when its player leaves.
 *
 * <h2>Why it matters</h2>
 *
 * Every visit ends between two autosaves, so every player loses their last minutes. A save at
 * shutdown only helps those who are still there.
 *
 * <h2>What counts</h2>
 *
 * The save changes in memory during play, and only a timer, the shutdown or a purchase writes it. A
 * write in {@code PlayerRemoving} or {@code AncestryChanged} is a leave save, and so is one after a
 * loop that lasts for the player's stay, or one that a leave handler queues for a worker. A handler
 * that drops the player's state before it saves is reported too.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * workspace.Mine.ClickDetector.MouseClick:Connect(function(player) coins[player] += 1 end)
 * while task.wait(120) do
 *   for _, player in Players:GetPlayers() do
 *     save(player)
 *     task.wait(1)
 *   end
 * end
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * workspace.Mine.ClickDetector.MouseClick:Connect(function(player) coins[player] += 1 end)
 * Players.PlayerRemoving:Connect(function(player)
 *   save(player)
 *   coins[player] = nil
 * end)
 * }</pre>
 */
@RuleInfo(id = "missing-leave-save", level = Level.ERROR)
public final class MissingLeaveSave implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    Set<Site> causes = new HashSet<>();
    for (PlayerSave save : analysis.playerSaves()) {
      DroppedState dropped = DroppedState.of(analysis, save);
      if (dropped != null) {
        reporter.report(finding(save, dropped));
      }
      Moments moments = Moments.of(analysis, save);
      Moments.Lapse lapse = moments.withoutLeaveSave();
      if (lapse == null) {
        continue;
      }
      Site cause =
          lapse.timer() == null ? lapse.write().context().entry().site() : lapse.timer().site();
      String unknown = moments.unknown();
      if (unknown != null) {
        reporter.undecided(new Undecided(Excerpts.request(lapse.write()), unknown, true));
      } else if (causes.add(cause)) {
        reporter.report(finding(lapse, cause));
      }
    }
  }

  private static Finding finding(PlayerSave save, DroppedState dropped) {
    Story story =
        new Story()
            .entry(dropped.write().context().entry())
            .at(dropped.removal(), "this drops the player's state")
            .at(dropped.write(), "so there is nothing left for this to write");
    return Finding.at(
            Excerpts.request(dropped.write()),
            "the state is gone before it can be saved to "
                + save.address().storeLabel()
                + " on leave")
        .withTrace(story.steps())
        .withHelp("save the player first, and drop their state afterwards");
  }

  private static Finding finding(Moments.Lapse lapse, Site cause) {
    Story story = new Story();
    if (lapse.change() != null) {
      story.at(lapse.change(), "play changes the save in memory");
    }
    story
        .at(
            cause,
            lapse.timer() == null
                ? "the player leaves long before the server closes"
                : "the player leaves before this timer comes round")
        .at(lapse.write(), "this write never stores their latest progress");
    return Finding.at(
            Excerpts.request(lapse.write()),
            "nothing saves " + lapse.save().address().storeLabel() + " when a player leaves")
        .withTrace(story.steps())
        .withHelp(
            "save the player from a `Players.PlayerRemoving` handler, before you drop their state");
  }
}
