package dev.saveproof.core.audit;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.core.audit.Evidence.Weight;
import java.util.List;

/** Whether any place of an experience can put an earlier version of a save back. */
final class RestoreEvidence {
  /** How the data libraries that offer earlier versions are asked for them. */
  private static final List<String> LIBRARY_QUERIES =
      List.of("VersionQuery", "ProfileVersionQuery", "readVersion", "readVersionAsync");

  private RestoreEvidence() {}

  static void gather(List<Subject> subjects, Dossier dossier) {
    for (Subject subject : subjects) {
      for (Effect.Request read : subject.requests) {
        if (read.operation() == Operation.GET_VERSION
            || read.operation() == Operation.GET_VERSION_AT_TIME) {
          writeBack(read, subject, dossier);
        }
      }
      for (String method : subject.libraryLoads.isEmpty() ? List.<String>of() : LIBRARY_QUERIES) {
        for (Site query : subject.analysis.world().flow().program().uses(method)) {
          if (subject.isOwn(query.span().file())) {
            dossier.shows(
                Item.RESTORE,
                "the game asks its data library for a save's earlier versions",
                Excerpts.head(query));
          }
        }
      }
    }
    if (dossier.applies(Item.RESTORE) || subjects.stream().noneMatch(Subject::hasKnownSave)) {
      return;
    }
    Evidence evidence =
        Evidence.fact(Weight.AGAINST, "no script reads an earlier version of a save", null);
    for (Subject subject : subjects) {
      String blind = subject.blindSpotInOwnCode();
      if (blind != null) {
        evidence =
            Evidence.fact(
                Weight.DOUBT, "no script is seen to read an earlier version, but " + blind, null);
      }
    }
    dossier.add(
        Item.RESTORE,
        evidence.withHelp(
            "Roblox keeps versions for 30 days: give admins a command that lists a player's and"
                + " writes one back. Until then, the Data Stores Manager reverts one key at a time"));
  }

  private static void writeBack(Effect.Request read, Subject subject, Dossier dossier) {
    for (Effect.Request write : subject.requests) {
      boolean followsRead =
          write.context().entry().function().equals(read.context().entry().function());
      if (followsRead && read.addresses().stream().anyMatch(write::writes)) {
        String text = "the game reads an earlier version of a key and writes that key";
        dossier.shows(Item.RESTORE, text, Excerpts.request(read));
        return;
      }
    }
    String text = "the game reads an earlier version, and is not seen to write it back";
    dossier.lacks(Item.RESTORE, text, Excerpts.request(read));
  }
}
