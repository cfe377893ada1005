package dev.saveproof.core.editor;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.check.AllowComment;
import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.fixes.Edit;
import dev.saveproof.game.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The problems of all that an editor has open. For one thread. */
final class Board {
  private final CheckOptions options;
  private final EditorSession.Listener listener;
  private final Trials trials;
  private final Map<Path, OpenGame> games = new LinkedHashMap<>();
  private Map<Path, Document> documents = Map.of();
  private Map<Path, Document> shownDocuments = Map.of();
  private Map<Path, Set<Problem>> shown = Map.of();

  /** The texts that the trials are about. */
  private List<Workspace> tried = List.of();

  Board(CheckOptions options, EditorSession.Listener listener, Trials trials) {
    this.options = options;
    this.listener = listener;
    this.trials = trials;
  }

  /** A script outside the folders is checked as if it had been named on the command line. */
  void set(Set<Path> folders, Map<Path, Document> open) {
    documents = open;
    Set<Path> paths = new LinkedHashSet<>(folders);
    for (Path script : open.keySet()) {
      if (folders.stream().noneMatch(script::startsWith)) {
        paths.add(script);
      }
    }
    games.keySet().retainAll(paths);
    paths.forEach(path -> games.computeIfAbsent(path, unused -> new OpenGame(path, options)));
  }

  /** Whether anything has changed on disk. */
  boolean look() {
    boolean hasChanged = false;
    for (OpenGame game : games.values()) {
      hasChanged |= game.look();
    }
    return hasChanged;
  }

  /** How much is analysed beyond what the edits call for. */
  enum Effort {
    LEAST,
    EVERY_EDITED_PLACE,
    EVERY_PLACE
  }

  /** Brings the problems up to date and publishes them, unless it is abandoned. */
  boolean update(Effort effort, BooleanSupplier isAbandoned) {
    Map<Path, Set<Problem>> problems = new HashMap<>();
    List<Workspace> texts = new ArrayList<>();
    for (OpenGame game : games.values()) {
      Predicate<PlaceAnalysis> isDue =
          place ->
              effort == Effort.EVERY_PLACE
                  || (effort == Effort.EVERY_EDITED_PLACE && game.isBehind(place));
      if (!game.update(documents, isDue, isAbandoned)) {
        return false;
      }
      game.problems(documents).forEach(problem -> add(problem, problems));
      texts.addAll(game.typed());
    }
    if (!texts.equals(tried)) {
      tried = texts;
      trials.forget();
    }
    for (Path script : documents.keySet()) {
      if (games.values().stream().noneMatch(game -> game.accountsFor(script))) {
        String reason =
            script.toFile().exists()
                ? "this script is not part of a game here"
                : "this script has not been saved yet";
        add(Problem.unchecked(Extent.ofLine(script, 0), Level.NOTE, reason), problems);
      }
    }
    publish(problems);
    return true;
  }

  private static void add(Problem problem, Map<Path, Set<Problem>> problems) {
    problems.computeIfAbsent(problem.extent().path(), unused -> new LinkedHashSet<>()).add(problem);
  }

  /** An edited document comes last, so its new version tells that every file is up to date. */
  private void publish(Map<Path, Set<Problem>> problems) {
    List<Path> edited =
        documents.keySet().stream()
            .filter(path -> !Objects.equals(documents.get(path), shownDocuments.get(path)))
            .toList();
    Set<Path> paths = new HashSet<>(problems.keySet());
    paths.addAll(shown.keySet());
    paths.removeIf(
        path -> edited.contains(path) || Objects.equals(problems.get(path), shown.get(path)));
    for (Path path : Stream.concat(paths.stream(), edited.stream()).toList()) {
      Document document = documents.get(path);
      listener.publish(
          path,
          document == null ? null : document.version(),
          List.copyOf(problems.getOrDefault(path, Set.of())));
    }
    shown = problems;
    shownDocuments = documents;
  }

  /** For the findings that touch an extent. Starts verifying their patches. */
  List<Offer> offers(Extent extent) {
    if (shown.getOrDefault(extent.path(), Set.of()).stream()
        .noneMatch(problem -> problem.extent().touches(extent))) {
      return List.of();
    }
    update(Effort.EVERY_EDITED_PLACE, () -> false);
    Map<Problem, Offer> offers = new LinkedHashMap<>();
    for (OpenGame game : games.values()) {
      Locator locator = game.locator(documents);
      for (Diagnostic diagnostic : game.diagnostics()) {
        if (locator.find(diagnostic.span()).touches(extent)) {
          offers.computeIfAbsent(
              Problems.of(diagnostic, locator),
              problem ->
                  new Offer(
                      problem,
                      repair(diagnostic, game, locator),
                      allowComment(diagnostic, locator)));
        }
      }
    }
    return List.copyOf(offers.values());
  }

  private @Nullable Repair repair(Diagnostic diagnostic, OpenGame game, Locator locator) {
    for (PlaceAnalysis place : game.places()) {
      Trials.Trial trial = trials.of(diagnostic, place);
      if (trial != null) {
        return trial.describe(locator);
      }
    }
    return null;
  }

  private static List<Change> allowComment(Diagnostic diagnostic, Locator locator) {
    Edit edit = AllowComment.silencing(diagnostic);
    return edit == null
        ? List.of()
        : Objects.requireNonNullElse(locator.changes(List.of(edit)), List.of());
  }

  /** Null if the code has changed since it was offered. */
  @Nullable Repair repair(int id) {
    Trials.Trial trial = trials.numbered(id);
    return trial == null ? null : trial.describe(new Locator(documents, new HashMap<>()));
  }
}
