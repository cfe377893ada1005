package dev.saveproof.core.fix;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.fixes.Edit;
import dev.saveproof.fixes.Patch;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import dev.saveproof.runtime.verify.ProgressListener;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The games with some patches applied in memory. What is worked out about it is kept. */
final class Draft {
  private final Workspace workspace;
  private final ProgressListener listener;
  private final Map<Path, SourceFile> files = new HashMap<>();
  private final List<Examination> places;
  private final @Nullable Draft parent;
  private final List<Edit> edits;
  private final Map<List<Edit>, Draft> children = new HashMap<>();

  Draft(Workspace workspace, ProgressListener listener) {
    this(workspace, listener, null, List.of());
  }

  private Draft(
      Workspace workspace, ProgressListener listener, @Nullable Draft parent, List<Edit> edits) {
    this.workspace = workspace;
    this.listener = listener;
    this.parent = parent;
    this.edits = edits;
    workspace.files().forEach(file -> files.put(file.path(), file));
    // A patch must harm no part of the game, whichever part was asked about.
    Workspace whole =
        new Workspace(
            workspace.folder(),
            workspace.folder(),
            workspace.games(),
            workspace.files(),
            workspace.unread(),
            workspace.origin());
    this.places =
        workspace.games().stream().map(game -> new Examination(whole, game, listener)).toList();
  }

  /** Takes a patch of this draft's own files. */
  Draft with(Patch patch) {
    return children.computeIfAbsent(
        patch.edits(),
        own -> {
          Map<Path, byte[]> texts = new HashMap<>();
          Edit.apply(own).forEach((file, text) -> texts.put(file.path(), text));
          return new Draft(workspace.withTexts(texts), listener, this, own);
        });
  }

  /** One for each game, in an order that patches keep. */
  List<Examination> places() {
    return places;
  }

  /** This draft's version of another draft's file. */
  SourceFile own(SourceFile file) {
    return files.getOrDefault(file.path(), file);
  }

  /** Where a span of an earlier draft is in this one. */
  Span carriedFrom(Draft earlier, Span span) {
    if (parent == null || equals(earlier)) {
      return span;
    }
    Span last = parent.carriedFrom(earlier, span);
    return Shift.of(last.file(), own(last.file()), edits).carry(last);
  }

  /** Where a span of this draft was in an earlier one. */
  Span tracedTo(Draft earlier, Span span) {
    if (parent == null || equals(earlier)) {
      return span;
    }
    return parent.tracedTo(
        earlier, Shift.of(parent.own(span.file()), span.file(), edits).reversed().carry(span));
  }

  /** The files that differ from an earlier draft's, ordered by path. */
  List<FileChange> changesSince(Draft earlier) {
    Set<Path> edited = new HashSet<>();
    for (Draft draft = this; draft != null && !draft.equals(earlier); draft = draft.parent) {
      draft.edits.forEach(edit -> edited.add(edit.span().file().path()));
    }
    return earlier.workspace.files().stream()
        .filter(
            file -> edited.contains(file.path()) && !Arrays.equals(file.bytes(), own(file).bytes()))
        .map(file -> new FileChange(file, own(file)))
        .toList();
  }

  /** The positions among {@link #places} of the games that have such a file. */
  List<Integer> placesChangedSince(Draft earlier) {
    List<FileChange> changes = changesSince(earlier);
    return IntStream.range(0, places.size())
        .filter(place -> changes.stream().anyMatch(change -> places.get(place).has(change.after())))
        .boxed()
        .toList();
  }
}
