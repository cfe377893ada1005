package dev.saveproof.core.audit;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.core.audit.Evidence.Weight;
import dev.saveproof.runtime.verify.ObservedSave;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps a save that the analyzer has not recognised from passing for no save at all. */
final class UnseenSaves {
  private UnseenSaves() {}

  static void gather(List<Subject> subjects, Dossier dossier) {
    boolean anyKnown = subjects.stream().anyMatch(Subject::hasKnownSave);
    for (Subject subject : subjects) {
      for (ObservedSave save : subject.simulated.saves()) {
        if (!save.witnesses().isEmpty() && !save.isOrdered() && !isKnown(save, subject)) {
          Span at = save.reads().isEmpty() ? null : SimulationEvidence.span(save.reads().get(0));
          doubt(
              "a simulated visit kept a save in \""
                  + save.store()
                  + "\" whose code was not followed",
              at,
              dossier);
          anyKnown = true;
        }
      }
    }
    for (Subject subject : anyKnown ? List.<Subject>of() : subjects) {
      Effect.Request write =
          subject.requests.stream().filter(UnseenSaves::mayWritePlayer).findFirst().orElse(null);
      String blind = subject.blindSpot();
      if (write != null) {
        doubt(
            "this may write a player's data, but no join is seen to load it for a visit",
            Excerpts.request(write),
            dossier);
      } else if (subject.analysis.world().flow().requiresDataLibrary()) {
        doubt(
            "a data library is required, but no script is seen to load a save with it",
            null,
            dossier);
      } else if (blind != null) {
        doubt("no player save was found, but " + blind, null, dossier);
      }
    }
  }

  private static boolean isKnown(ObservedSave observed, Subject subject) {
    if (!subject.libraryLoads.isEmpty()) {
      return true;
    }
    StoredKey.Store store = Inventory.storeOf(observed);
    for (PlayerSave save : subject.analysis.playerSaves()) {
      String name = save.address().name();
      if (name.contains(Patterns.UNKNOWN)
          || Patterns.display(name).equals(store.name().display())
          || store.kind() == StoredKey.Kind.GLOBAL) {
        return true;
      }
    }
    return false;
  }

  private static boolean mayWritePlayer(Effect.Request request) {
    for (Address address : request.addresses()) {
      if (!address.isOrdered()
          && !Patterns.isConstant(address.name() + address.scope() + address.key())) {
        return request.operation().changesStore();
      }
    }
    return false;
  }

  private static void doubt(String text, @Nullable Span place, Dossier dossier) {
    for (Item item : EnumSet.complementOf(EnumSet.of(Item.PURCHASES))) {
      if (item != Item.RESTORE || !dossier.applies(item)) {
        dossier.add(item, Evidence.fact(Weight.DOUBT, text, place));
      }
    }
  }
}
