package dev.saveproof.rules.library;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.library.LibrarySaves;
import dev.saveproof.analyzer.library.LibrarySession;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a game that lets a player play on after another server has taken their session.
 *
 * <h2>Why it matters</h2>
 *
 * ProfileStore and ProfileService hand a session to a server that asks for it, and stop saving on
 * this one. Whatever the player earns here from then on is lost.
 *
 * <h2>What counts</h2>
 *
 * No listener of {@code OnSessionEnd} or {@code ListenToRelease} kicks the player, teleports them
 * or loads again. Logging, or forgetting the profile, is not enough.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local profiles, sessions = require(script.Parent.ProfileStore).New("Saves", {}), {}
 * Players.PlayerAdded:Connect(function(player)
 *   sessions[player] = profiles:StartSessionAsync(tostring(player.UserId))
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local profiles, sessions = require(script.Parent.ProfileStore).New("Saves", {}), {}
 * Players.PlayerAdded:Connect(function(player)
 *   local profile = profiles:StartSessionAsync(tostring(player.UserId))
 *   if not profile then return end
 *   profile.OnSessionEnd:Connect(function()
 *     sessions[player] = nil
 *     player:Kick("Your data was opened on another server.")
 *   end)
 *   sessions[player] = profile
 * end)
 * }</pre>
 */
@RuleInfo(id = "library-session-loss-ignored", level = Level.WARNING)
public final class LibrarySessionLossIgnored implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (LibrarySession session : LibrarySaves.of(analysis).sessions()) {
      if (session.lastsForVisit() && session.ignoresLoss()) {
        Site load = session.load().site();
        Site listener = session.lossListener();
        Story story =
            new Story()
                .pathTo(session.load())
                .at(load, "another server can take this session, and this one then stops saving");
        if (listener != null) {
          story.at(listener, "this hears of it, and lets the player stay");
        }
        reporter.report(
            Finding.at(
                    Excerpts.head(listener == null ? load : listener),
                    "when another server takes the session, the player plays on and nothing is saved")
                .withTrace(story.steps())
                .withHelp(
                    "kick the player in a listener of `"
                        + session.library().lossSignals().get(0)
                        + "`"));
      }
    }
  }
}
