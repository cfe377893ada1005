package dev.saveproof.analyzer.finding;

import dev.saveproof.game.SourceFile;

/** The bytes of a file from {@code start} up to {@code end}. */
public record Span(SourceFile file, int start, int end) {
  public int line() {
    return file.lineOf(start);
  }

  // Written out, because the generated pair is linked at run time, which slows start-up.
  @Override
  public boolean equals(Object other) {
    return other instanceof Span span
        && file.equals(span.file)
        && start == span.start
        && end == span.end;
  }

  @Override
  public int hashCode() {
    return 31 * (31 * file.hashCode() + start) + end;
  }

  public boolean contains(Span inner) {
    return file.equals(inner.file) && start <= inner.start && inner.end <= end;
  }

  public boolean overlaps(Span other) {
    return file.equals(other.file) && start < other.end && other.start < end;
  }

  /** Its source, with one char for each byte. */
  public String text() {
    return file.text(start, end);
  }
}
