package dev.saveproof.rules.library;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.library.LibrarySaves;
import dev.saveproof.analyzer.library.LibrarySession;
import dev.saveproof.analyzer.library.UnhandledFailure;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a data library's load whose failure the game does not handle.
 *
 * <h2>Why it matters</h2>
 *
 * A load fails during an outage, at shutdown, and while another server holds the session. The
 * player then stays in the game without their data, and nothing that they earn or buy is saved.
 *
 * <h2>What counts</h2>
 *
 * The player is not kicked, and the result is used as if the load had succeeded, is replaced by a
 * table of the game's own, or is never looked at. ProfileStore and ProfileService return {@code
 * nil}, Lapis rejects, and DocumentService returns a result whose {@code success} is false. Lyra
 * kicks by itself, and DataStore2 keeps trying.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local profiles = require(script.Parent.ProfileStore).New("Saves", { coins = 0 })
 * Players.PlayerAdded:Connect(function(player)
 *   local profile = profiles:StartSessionAsync(tostring(player.UserId))
 *   player:SetAttribute("Coins", profile.Data.coins)
 * end)
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local profiles = require(script.Parent.ProfileStore).New("Saves", { coins = 0 })
 * Players.PlayerAdded:Connect(function(player)
 *   local profile = profiles:StartSessionAsync(tostring(player.UserId))
 *   if not profile then
 *     player:Kick("Your data could not be loaded. Please rejoin.")
 *     return
 *   end
 *   player:SetAttribute("Coins", profile.Data.coins)
 * end)
 * }</pre>
 */
@RuleInfo(id = "library-load-unchecked", level = Level.ERROR)
public final class LibraryLoadUnchecked implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (LibrarySession session : LibrarySaves.of(analysis).sessions()) {
      UnhandledFailure failure = session.unhandledFailure();
      if (failure != null) {
        reporter.report(finding(session, failure));
      }
    }
  }

  private static Finding finding(LibrarySession session, UnhandledFailure failure) {
    String sign =
        switch (session.library().failure()) {
          case REJECTION -> "its promise is rejected";
          case RESULT -> "the result's `success` is false";
          default -> "it returns nil";
        };
    Story story =
        new Story().pathTo(session.load()).at(session.load().site(), "this load fails, so " + sign);
    switch (failure.kind()) {
      case USED -> story.at(failure.site(), "this throws, and the player stays without their data");
      case REPLACED ->
          story.at(failure.site(), "defaults take the save's place, and are never stored");
      case UNNOTICED -> {}
    }
    return Finding.at(
            Excerpts.head(session.load().site()),
            "when this load fails, the player plays on and nothing is saved")
        .withTrace(story.steps())
        .withHelp("when " + sign + ", kick the player with a message and return");
  }
}
