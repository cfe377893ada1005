package dev.saveproof.rules.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Undecided;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.save.Autosave;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Timers;
import dev.saveproof.analyzer.session.Moments;
import dev.saveproof.analyzer.session.QueuedAutosaves;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;
import java.util.ArrayList;
import java.util.List;

/**
 * Reports a timer that writes every player's save at the same moment.
 *
 * <h2>Why it matters</h2>
 *
 * A burst of writes uses up the server's request budget. Roblox queues 30 more and drops the rest,
 * and the saves of players who leave just then wait behind the burst, or are dropped with it.
 *
 * <h2>What counts</h2>
 *
 * A repeating timer that writes the saves of all players in one pass, one after another or in
 * parallel, with no wait between players and no offset for each. A wait that only follows a failure
 * does not spread the writes, and neither does the same delay in every thread. A timer for each
 * player is fine, and so is a loop that only refreshes a leaderboard. A timer that fills a queue
 * counts if the worker drains it without a pause.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * while task.wait(120) do
 *   for _, player in Players:GetPlayers() do
 *     task.spawn(save, player)
 *   end
 * end
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * Players.PlayerAdded:Connect(load)
 * while task.wait(1) do
 *   local players = Players:GetPlayers()
 *   for _, player in players do
 *     task.spawn(save, player)
 *     task.wait(120 / #players)
 *   end
 * end
 * }</pre>
 */
@RuleInfo(id = "unstaggered-autosave", level = Level.WARNING)
public final class UnstaggeredAutosave implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (PlayerSave save : analysis.playerSaves()) {
      Site unseen = Timers.possibleTimer(save);
      if (unseen != null) {
        reporter.undecided(
            new Undecided(
                Excerpts.head(unseen),
                "code that is not in the game is given a function that saves every player",
                true));
      }
      List<Autosave> autosaves = new ArrayList<>(analysis.timers().autosaves(save));
      autosaves.addAll(QueuedAutosaves.of(analysis, save));
      for (Autosave autosave : autosaves) {
        if (!autosave.isStaggered() && !Moments.of(analysis, save).servesOnlyLeavers(autosave)) {
          reporter.report(finding(autosave));
        }
      }
    }
  }

  private static Finding finding(Autosave autosave) {
    String period =
        Double.isNaN(autosave.seconds())
            ? "this timer comes round"
            : "this comes round every " + Excerpts.seconds(autosave.seconds());
    Story story =
        new Story()
            .at(autosave.timer().site(), period)
            .at(autosave.pass().site(), "it goes through all the players without a pause")
            .callsBetween(autosave.pass(), autosave.write())
            .at(
                autosave.write(),
                "on a full server these writes use up the budget, and other saves wait or are dropped");
    return Finding.at(
            Excerpts.head(autosave.pass().site()),
            "this autosave writes every player's save in one burst")
        .withTrace(story.steps())
        .withHelp(
            "wait between players, as with `task.wait(interval / #players)`, or give each player a timer that starts when they join");
  }
}
