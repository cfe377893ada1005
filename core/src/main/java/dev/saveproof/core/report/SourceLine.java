package dev.saveproof.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.analyzer.allow.Enclosing;
import dev.saveproof.game.SourceFile;

/**
 * A line of a file as an editor shows it: without a byte order mark or a line ending.
 *
 * @param start the offset of its first byte
 * @param end the offset after its last
 */
record SourceLine(SourceFile file, int number, int start, int end) {
  static SourceLine at(SourceFile file, int offset) {
    return numbered(file, file.lineOf(offset));
  }

  static SourceLine numbered(SourceFile file, int number) {
    byte[] bytes = file.bytes();
    int start = Enclosing.startOfText(file, number);
    int end = number < file.lineOf(bytes.length) ? file.startOfLine(number + 1) : bytes.length;
    while (end > start && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r')) {
      end--;
    }
    return new SourceLine(file, number, start, end);
  }

  /** The nearest offset within the line. */
  int clamp(int offset) {
    return Math.max(start, Math.min(end, offset));
  }

  /** Counted from 1 in UTF-16 code units, as editors and SARIF count. */
  int column(int offset) {
    return text(start, clamp(offset)).length() + 1;
  }

  /** The offset of the first byte that is not indentation. */
  int startOfCode() {
    byte[] bytes = file.bytes();
    int offset = start;
    while (offset < end && (bytes[offset] == ' ' || bytes[offset] == '\t')) {
      offset++;
    }
    return offset;
  }

  /** Moves an offset back to the start of the character that it falls in. */
  int startOfCharacter(int offset) {
    int at = clamp(offset);
    for (int i = 0; i < 3 && at > start && at < end && (file.bytes()[at] & 0xC0) == 0x80; i++) {
      at--;
    }
    return at;
  }

  String text(int from, int to) {
    return new String(file.bytes(), from, to - from, UTF_8);
  }
}
