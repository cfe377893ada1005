package dev.saveproof.core.audit;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.library.LibraryLoad;
import dev.saveproof.analyzer.library.LibrarySaves;
import dev.saveproof.analyzer.library.LibrarySession;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.platform.DataLibrary.Duty;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.core.audit.Evidence.Weight;
import java.util.List;

/** What a data library is known to do for a game, and whether the game is seen to do the rest. */
final class LibraryEvidence {
  private LibraryEvidence() {}

  static void gather(Subject subject, Dossier dossier) {
    for (LibraryLoad load : subject.libraryLoads) {
      DataLibrary library = load.library();
      Span at = Excerpts.head(load.site());
      duties(library, at, dossier);
      List<LibrarySession> sessions =
          LibrarySaves.of(subject.analysis).sessions().stream()
              .filter(session -> session.library() == library && session.lastsForVisit())
              .toList();
      if (library.failure() == DataLibrary.Failure.HANDLED) {
        dossier.shows(Item.FAILED_LOAD, library.title() + " handles a failed load itself", at);
      } else if (sessions.isEmpty()) {
        dossier.lacks(Item.FAILED_LOAD, "no join is seen to keep this load's result", at);
      }
      if (sessions.isEmpty() && !library.ends().isEmpty()) {
        dossier.lacks(Item.SAVE_MOMENTS, "no leave is seen to end this session", at);
      }
      sessions.forEach(session -> session(session, dossier));
    }
  }

  private static void duties(DataLibrary library, Span at, Dossier dossier) {
    String name = library.title();
    if (library.does(Duty.RETRIES)) {
      dossier.shows(Item.REQUESTS, name + " protects and retries its own requests", at);
    } else {
      dossier.lacks(Item.REQUESTS, name + " is not known to retry a failed save with backoff", at);
    }
    if (library.does(Duty.LOCKS)) {
      dossier.shows(Item.TRANSFORMS, name + " writes through `UpdateAsync`", at);
      dossier.shows(Item.LOCKS, name + " locks each session", at);
    } else {
      dossier.lacks(Item.TRANSFORMS, "how " + name + " writes depends on its saving method", at);
      dossier.add(Item.LOCKS, Evidence.fact(Weight.AGAINST, name + " takes no session lock", at));
    }
    if (library.does(Duty.AUTOSAVES)) {
      dossier.shows(Item.SAVE_MOMENTS, name + " saves on a timer and at shutdown", at);
    } else {
      dossier.lacks(
          Item.SAVE_MOMENTS,
          name + " saves on leave and at shutdown, and has no timer of its own",
          at);
    }
  }

  private static void session(LibrarySession session, Dossier dossier) {
    Span at = Excerpts.head(session.load().site());
    if (session.library().failure() != DataLibrary.Failure.HANDLED) {
      if (session.dismissesAfterFailure()) {
        String text =
            session.library().title()
                + " saves nothing after a failed load, and the player is kicked";
        dossier.shows(Item.FAILED_LOAD, text, at);
      } else {
        dossier.lacks(
            Item.FAILED_LOAD, "the player is not seen to be kicked when this load fails", at);
      }
    }
    Effect end = session.endOnLeave();
    if (end != null) {
      dossier.shows(
          Item.SAVE_MOMENTS, "leaving ends the session, which saves it", Excerpts.head(end.site()));
    } else {
      dossier.lacks(Item.SAVE_MOMENTS, "no leave is seen to end this session", at);
    }
  }
}
