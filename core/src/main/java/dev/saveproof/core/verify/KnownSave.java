package dev.saveproof.core.verify;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.runtime.verify.ObservedSave;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A player save that the analyzer knows of.
 *
 * @param store its store's name, if that is a constant
 * @param requests its loads, then its writes
 * @param isInLibrary whether a data library makes the requests, at lines of its own
 */
public record KnownSave(@Nullable String store, List<Span> requests, boolean isInLibrary) {
  /** Whether the runtime watched every save that an analysis knows of. */
  public static boolean areWitnessed(Analysis analysis, List<ObservedSave> saves) {
    return in(analysis).stream().allMatch(save -> save.isWitnessedIn(saves));
  }

  static List<KnownSave> in(Analysis analysis) {
    List<Span> libraryLoads = analysis.libraryLoads();
    Stream<KnownSave> inLibrary =
        libraryLoads.isEmpty()
            ? Stream.empty()
            : Stream.of(new KnownSave(null, libraryLoads, true));
    return Stream.concat(analysis.playerSaves().stream().map(KnownSave::of), inLibrary).toList();
  }

  private static KnownSave of(PlayerSave save) {
    String name = save.address().name();
    return new KnownSave(
        Patterns.isConstant(name) ? Patterns.display(name) : null,
        Stream.concat(save.loads().stream(), save.writes().stream())
            .map(request -> request.site().span())
            .toList(),
        false);
  }

  /** Whether the runtime watched a field of it. */
  boolean isWitnessedIn(List<ObservedSave> saves) {
    return saves.stream()
        .anyMatch(save -> !save.witnesses().isEmpty() && (isInLibrary || is(save)));
  }

  private boolean is(ObservedSave save) {
    // The runtime names a scoped store "name/scope".
    boolean sameStore = store == null || (save.store() + "/").startsWith(store + "/");
    // One helper can serve several stores, so a shared line alone proves nothing.
    return sameStore && Lines.touch(requests, save);
  }
}
