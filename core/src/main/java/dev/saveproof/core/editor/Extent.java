package dev.saveproof.core.editor;

import java.nio.file.Path;

/** A stretch of a file as the editor now shows it. */
public record Extent(Path path, Caret start, Caret end) {
  static Extent ofLine(Path path, int line) {
    return new Extent(path, new Caret(line, 0), new Caret(line + 1, 0));
  }

  boolean touches(Extent other) {
    return path.equals(other.path)
        && start.compareTo(other.end) <= 0
        && other.start.compareTo(end) <= 0;
  }
}
