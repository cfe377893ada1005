package dev.saveproof.core.fix;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.fixes.Edit;
import dev.saveproof.game.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where the bytes of a file went when it was edited. */
record Shift(SourceFile from, SourceFile to, List<Change> changes) {
  /** Some bytes of the one file, and what stands for them in the other. */
  record Change(int fromStart, int fromEnd, int toStart, int toEnd) {}

  static Shift of(SourceFile from, SourceFile to, List<Edit> edits) {
    List<Edit> own =
        edits.stream()
            .filter(edit -> edit.span().file().equals(from))
            .sorted(
                Comparator.<Edit>comparingInt(edit -> edit.span().start())
                    .thenComparingInt(edit -> edit.span().end()))
            .toList();
    List<Change> changes = new ArrayList<>();
    int growth = 0;
    for (Edit edit : own) {
      int start = edit.span().start() + growth;
      int end = start + edit.text().length();
      changes.add(new Change(edit.span().start(), edit.span().end(), start, end));
      growth = end - edit.span().end();
    }
    return new Shift(from, to, changes);
  }

  Shift reversed() {
    return new Shift(
        to,
        from,
        changes.stream().map(c -> new Change(c.toStart, c.toEnd, c.fromStart, c.fromEnd)).toList());
  }

  /** Code that was replaced is sought in what replaced it, and failing that is all of it. */
  Span carry(Span span) {
    int start = span.start();
    int end = span.end();
    for (Change change : changes) {
      if (change.fromStart <= span.start()
          && span.end() <= change.fromEnd
          && span.start() < span.end()) {
        return seek(span, change);
      }
      if (change.fromEnd <= span.start()) {
        start = span.start() + change.toEnd - change.fromEnd;
      } else if (change.fromStart <= span.start()) {
        start = change.toStart;
      }
      if (change.fromStart < span.end()) {
        end = change.toEnd + Math.max(0, span.end() - change.fromEnd);
      }
    }
    return new Span(to, start, Math.max(start, end));
  }

  private Span seek(Span span, Change around) {
    // Only its first line, since the others may have been indented.
    String sought = from.text(span.start(), span.end()).lines().findFirst().orElse("");
    int earlier = places(from, around.fromStart, span.start(), sought).size();
    for (Change change : Stream.concat(Stream.of(around), changes.stream()).toList()) {
      List<Integer> found = places(to, change.toStart, change.toEnd, sought);
      if (!found.isEmpty()) {
        int start = found.get(Math.min(earlier, found.size() - 1));
        return new Span(to, start, Math.min(change.toEnd, start + span.end() - span.start()));
      }
    }
    return new Span(to, around.toStart, around.toEnd);
  }

  private static List<Integer> places(SourceFile file, int start, int end, String sought) {
    return Pattern.compile(sought, Pattern.LITERAL)
        .matcher(file.text(start, end))
        .results()
        .map(match -> start + match.start())
        .toList();
  }
}
