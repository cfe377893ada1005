package dev.saveproof.core.editor;

import static java.util.Objects.requireNonNull;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.check.BaselineChoice;
import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Checker;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.Inputs;
import dev.saveproof.core.config.Configuration;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.NoScriptsException;
import dev.saveproof.game.Workspace;
import dev.saveproof.game.disk.Names;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.rules.RuleEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What {@code saveproof check PATH} would say if the editor's documents were saved. */
final class OpenGame {
  private static final List<RuleEntry> SYNTAX =
      List.of(requireNonNull(RuleCatalogue.find("syntax-error")));

  private final Path path;
  private final CheckOptions options;
  private final Inputs inputs = new Inputs();
  private final Map<Path, byte[]> lastParsed = new HashMap<>();
  private final Map<Path, Buffer> closedFiles = new HashMap<>();
  private Map<Path, List<Long>> stamps = Map.of();
  private Rechecker rechecker;
  private @Nullable Overlay overlay;
  private @Nullable Checked checked;
  private @Nullable SaveproofException failure;

  /** Whether the failure is sure to come again with some documents, until the disk changes. */
  private @Nullable Predicate<Map<Path, Document>> failsWith;

  private record Checked(Revision revision, CheckResult result) {}

  OpenGame(Path path, CheckOptions options) {
    this.path = path;
    this.options = options;
    rechecker = new Rechecker(options);
    inputs.add(path);
  }

  /**
   * Looks for changes on disk, which the next update takes in, and tells whether there were any.
   */
  boolean look() {
    if (overlay == null && failsWith == null) {
      return true;
    }
    Map<Path, List<Long>> seen = stamps;
    stamps = inputs.stamps();
    if (stamps.equals(seen)) {
      return false;
    }
    failsWith = null;
    if (!stamps.keySet().equals(seen.keySet())) {
      overlay = null;
    }
    stamps.forEach(
        (file, stamp) -> {
          if (overlay != null && !stamp.equals(seen.get(file))) {
            if (Names.isScript(String.valueOf(file.getFileName()))
                && overlay.typed().files().containsKey(file)) {
              overlay.reread(file);
            } else {
              overlay = null;
            }
          }
        });
    return true;
  }

  /**
   * Returns false if it was abandoned.
   *
   * @param isDue picks the places to analyse though no edit calls for it
   */
  boolean update(
      Map<Path, Document> documents, Predicate<PlaceAnalysis> isDue, BooleanSupplier isAbandoned) {
    if (failsWith != null && failsWith.test(documents)) {
      return true;
    }
    try {
      Revision revision = overlaid(documents).parsing();
      if (checked == null
          || !checked.revision.equals(revision)
          || rechecker.places().stream().anyMatch(isDue)) {
        CheckResult result = rechecker.check(revision, isDue, isAbandoned);
        if (result == null) {
          return false;
        }
        checked = new Checked(revision, result);
      }
      failure = null;
      failsWith = null;
    } catch (IOException | RuntimeException | Error e) {
      fail(e, documents);
    }
    return true;
  }

  private void fail(Throwable cause, Map<Path, Document> documents) {
    failure = SaveproofException.of("checking " + path, cause);
    // No edit mends a folder that could not be read.
    failsWith = overlay == null ? any -> true : documents::equals;
    overlay = null;
    checked = null;
  }

  private Overlay overlaid(Map<Path, Document> documents) throws IOException {
    if (overlay != null) {
      try {
        overlay.update(documents);
        return overlay;
      } catch (IOException e) {
        // A script has gone since the last look, so the whole game is read again.
        overlay = null;
      }
    }
    // Taken before reading, so that a change made meanwhile is seen by the next look.
    stamps = inputs.stamps();
    Workspace workspace = Configuration.load(path);
    inputs.follow(workspace, stamps);
    rechecker = new Rechecker(options);
    checked = null;
    closedFiles.clear();
    overlay = new Overlay(workspace, lastParsed);
    overlay.update(documents);
    return overlay;
  }

  /** Whether a place has been edited since it was analysed, however harmlessly. */
  boolean isBehind(PlaceAnalysis place) {
    return overlay != null && place.isEditedIn(overlay.parsing());
  }

  /** The games with their present texts, unless they could not be read. */
  List<Workspace> typed() {
    return overlay == null ? List.of() : List.of(overlay.typed().workspace());
  }

  List<PlaceAnalysis> places() {
    return checked == null ? List.of() : rechecker.places();
  }

  List<Diagnostic> diagnostics() {
    return checked == null ? List.of() : checked.result.diagnostics();
  }

  Locator locator(Map<Path, Document> documents) {
    return new Locator(documents, closedFiles);
  }

  /** Whether a script is part of these games, or could be if they could be read. */
  boolean accountsFor(Path script) {
    return overlay == null ? script.startsWith(path) : overlay.typed().files().containsKey(script);
  }

  /** As of the last update, which must have had the same documents. */
  List<Problem> problems(Map<Path, Document> documents) {
    if (overlay != null && checked != null) {
      try {
        return problems(overlay, checked.result, locator(documents));
      } catch (RuntimeException | Error e) {
        fail(e, documents);
      }
    }
    return failure == null ? List.of() : explain(failure, documents.keySet());
  }

  private List<Problem> problems(Overlay texts, CheckResult result, Locator locator) {
    List<Problem> problems = new ArrayList<>();
    if (!texts.halfTyped().isEmpty()) {
      Checker syntax = new Checker(SYNTAX, options.withBaseline(BaselineChoice.NONE));
      for (Diagnostic error : syntax.check(List.of(texts.typed().workspace())).diagnostics()) {
        if (texts.halfTyped().contains(error.span().file().path())) {
          Finding finding =
              error
                  .finding()
                  .withHelp("until this parses, findings come from the last text that did");
          problems.add(Problems.of(new Diagnostic(error.rule(), finding), locator));
        }
      }
    }
    result.diagnostics().forEach(diagnostic -> problems.add(Problems.of(diagnostic, locator)));
    problems.addAll(Problems.undecided(result.undecided(), locator));
    result.unread().forEach(item -> problems.add(Problems.unread(item, result.folder())));
    return problems;
  }

  /**
   * Tells of it in the file at fault, and in each open script, which would otherwise look clean.
   */
  private List<Problem> explain(SaveproofException cause, Set<Path> open) {
    List<Problem> problems = new ArrayList<>();
    Problem atFault = Problems.inNamedFile(cause.getMessage(), stamps.keySet());
    if (atFault != null) {
      problems.add(atFault);
    }
    for (Path script : open) {
      if (script.startsWith(path) && (atFault == null || !script.equals(atFault.extent().path()))) {
        problems.add(
            Problem.unchecked(Extent.ofLine(script, 0), Level.WARNING, cause.getMessage()));
      }
    }
    // An editor can have any folder open, and one without scripts is no news.
    if (problems.isEmpty() && !(cause.getCause() instanceof NoScriptsException)) {
      problems.add(Problem.unchecked(Extent.ofLine(path, 0), Level.ERROR, cause.getMessage()));
    }
    return problems;
  }
}
