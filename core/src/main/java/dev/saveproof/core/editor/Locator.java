package dev.saveproof.core.editor;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.fixes.Edit;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.disk.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds spans of analysed text in the text that the editor has now. */
final class Locator {
  private final Map<Path, Document> documents;
  private final Map<SourceFile, Alignment> alignments = new HashMap<>();
  private final Map<Path, Buffer> closedFiles;

  /** Takes a cache of the files that are not open, to keep from one edit to the next. */
  Locator(Map<Path, Document> documents, Map<Path, Buffer> closedFiles) {
    this.documents = documents;
    this.closedFiles = closedFiles;
  }

  /** An editor cannot open a script inside a place file, so the place file stands for it. */
  Extent find(Span span) {
    SourceFile file = span.file();
    SourceFile.Embedding embedding = file.embedding();
    if (embedding != null) {
      return Extent.ofLine(embedding.file(), 0);
    }
    Document document = documents.get(file.path());
    if (document == null) {
      return extent(file, closed(file), span.start(), span.end());
    }
    Alignment alignment =
        alignments.computeIfAbsent(
            file, unused -> new Alignment(file.bytes(), document.text().bytes()));
    return extent(
        file,
        document.text(),
        alignment.start(span.start()),
        alignment.end(span.start(), span.end()));
  }

  /** Null unless each file of the edits is still as they found it. */
  @Nullable List<Change> changes(List<Edit> edits) {
    List<Change> changes = new ArrayList<>();
    for (Edit edit : edits) {
      SourceFile file = edit.span().file();
      Document document = documents.get(file.path());
      if (file.embedding() != null
          || (document != null && !Arrays.equals(document.text().bytes(), file.bytes()))) {
        return null;
      }
      String text = Names.fromLuau(edit.text());
      changes.add(
          new Change(find(edit.span()), document == null ? null : document.version(), text));
    }
    return changes;
  }

  private Buffer closed(SourceFile file) {
    Buffer known = closedFiles.get(file.path());
    if (known == null || !Arrays.equals(known.bytes(), file.bytes())) {
      known = Buffer.ofFile(file.bytes());
      closedFiles.put(file.path(), known);
    }
    return known;
  }

  private static Extent extent(SourceFile file, Buffer text, int start, int end) {
    return new Extent(file.path(), text.caretAt(start), text.caretAt(end));
  }
}
