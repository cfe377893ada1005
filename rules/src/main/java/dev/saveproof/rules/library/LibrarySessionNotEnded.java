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
import java.util.HashSet;
import java.util.Set;

/**
 * Reports a data library's session that outlasts its player.
 *
 * <h2>Why it matters</h2>
 *
 * Until the session ends, the server keeps the lock and holds the last changes in memory. The
 * player's next server has to wait for the lock or steal it, and may then load an older save.
 *
 * <h2>What counts</h2>
 *
 * Nothing ends the session when the player leaves. Or the leave handler does, but finds no session
 * while the load is under way, and the join does not end it for a player who has gone.
 * ProfileStore's {@code Cancel} function does that too.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local profiles, sessions = require(script.Parent.ProfileStore).New("Saves", {}), {}
 * Players.PlayerAdded:Connect(function(player)
 *   sessions[player] = profiles:StartSessionAsync(tostring(player.UserId))
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   sessions[player] = nil
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local profiles, sessions = require(script.Parent.ProfileStore).New("Saves", {}), {}
 * Players.PlayerAdded:Connect(function(player)
 *   local profile = profiles:StartSessionAsync(tostring(player.UserId))
 *   if profile and player.Parent == nil then
 *     profile:EndSession()
 *   else
 *     sessions[player] = profile
 *   end
 * end)
 * Players.PlayerRemoving:Connect(function(player)
 *   if sessions[player] then sessions[player]:EndSession() end
 *   sessions[player] = nil
 * end)
 * }</pre>
 */
@RuleInfo(id = "library-session-not-ended", level = Level.WARNING)
public final class LibrarySessionNotEnded implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    // A second try at a load leads to the same place.
    Set<Site> homes = new HashSet<>();
    for (LibrarySession session : LibrarySaves.of(analysis).sessions()) {
      if (!session.lastsForVisit()) {
        continue;
      }
      Site load = session.load().site();
      String end = "`" + session.library().ends().get(0) + "`";
      Story story = new Story().pathTo(session.load());
      Site drop = session.droppedOnLeave();
      if (drop != null || !session.canEndOnLeave()) {
        story.at(load, "this takes the lock, which the server keeps after the player has gone");
        if (drop != null) {
          story.at(drop, "leaving forgets the session first, and then finds none to end");
        }
        reporter.report(
            Finding.at(Excerpts.head(load), "nothing ends this session when the player leaves")
                .withTrace(story.steps())
                .withHelp("call " + end + " in a `PlayerRemoving` handler"));
        continue;
      }
      Site kept = session.keptForLeaver();
      if (kept != null && homes.add(kept)) {
        story
            .at(load, "the player leaves during this load, and the leave handler finds no session")
            .at(kept, "the session is kept, with its lock, and nothing ends it");
        reporter.report(
            Finding.at(
                    Excerpts.head(load),
                    "a player who leaves during this load keeps their save locked")
                .withTrace(story.steps())
                .withHelp("after the load, call " + end + " if `player.Parent` is nil"));
      }
    }
  }
}
