package dev.saveproof.core.editor;

/** A point in a text, counted from 0, in UTF-16 code units within its line. */
public record Caret(int line, int column) implements Comparable<Caret> {
  @Override
  public int compareTo(Caret other) {
    return line != other.line
        ? Integer.compare(line, other.line)
        : Integer.compare(column, other.column);
  }
}
