package dev.saveproof.core.audit;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.library.LibraryLoad;
import dev.saveproof.analyzer.library.LibrarySaves;
import dev.saveproof.core.config.Configuration;
import dev.saveproof.core.verify.PlaceReport;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Unread;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One place under audit, as both engines know it. */
final class Subject {
  final Analysis analysis;
  final PlaceReport simulated;
  final Configuration configuration;
  final List<LibraryLoad> libraryLoads;

  /** Those that the game's own code and its helpers make, once for each way to them. */
  final List<Effect.Request> requests;

  private final List<Unread> unread;

  Subject(Analysis analysis, PlaceReport simulated, List<Unread> unread) {
    this.analysis = analysis;
    this.simulated = simulated;
    this.unread = unread;
    configuration = Configuration.of(analysis.game().folder());
    libraryLoads = LibrarySaves.of(analysis).loads();
    requests =
        analysis.requests().stream()
            .filter(
                request -> request.site().span().file().ownership() != SourceFile.Ownership.TEST)
            .toList();
  }

  /** Whether the analyzer knows how some player save is kept. */
  boolean hasKnownSave() {
    return !analysis.playerSaves().isEmpty() || !libraryLoads.isEmpty();
  }

  /** Why something that was not found may be there all the same. */
  @Nullable String blindSpot() {
    String own = blindSpotInOwnCode();
    return own != null || unread.isEmpty() ? own : "packages are not installed";
  }

  @Nullable String blindSpotInOwnCode() {
    if (unread.stream().anyMatch(item -> item.kind() != Unread.Kind.MISSING_PACKAGES)) {
      return "some paths were not read";
    }
    if (analysis.game().scripts().stream()
        .map(script -> script.file())
        .anyMatch(file -> isOwn(file) && file.parse().error() != null)) {
      return "a script does not parse";
    }
    return analysis.gaps().isEmpty() ? null : analysis.gaps().get(0).blocker();
  }

  boolean isOwn(SourceFile file) {
    return file.ownership() == SourceFile.Ownership.OWN && !configuration.excludes(file.path());
  }
}
