package dev.saveproof.grammar.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Questions about source bytes. */
final class Bytes {
  private Bytes() {}

  /** The byte at {@code offset}, or 0 past the end. */
  static int at(byte[] source, int offset) {
    return offset < source.length ? source[offset] : 0;
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  static boolean isNameStart(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  static boolean isSpace(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  static String latin1(byte[] source, int start, int end) {
    return new String(source, start, end - start, ISO_8859_1);
  }

  /** Whether the bytes at {@code offset} are the Latin-1 chars of {@code text}. */
  static boolean startsWith(byte[] source, int offset, String text) {
    for (int i = 0; i < text.length(); i++) {
      if (offset < 0 || (at(source, offset + i) & 0xFF) != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Where the text starts: after a UTF-8 byte order mark, if there is one. */
  static int textStart(byte[] source) {
    return startsWith(source, 0, "\u00EF\u00BB\u00BF") ? 3 : 0;
  }

  static boolean hasLineBreak(byte[] source, int from, int to) {
    for (int i = from; i < to; i++) {
      if (source[i] == '\n') {
        return true;
      }
    }
    return false;
  }

  /** The line of {@code offset}, counted from 1. */
  static int line(byte[] source, int offset) {
    int line = 1;
    for (int i = 0; i < offset; i++) {
      if (source[i] == '\n') {
        line++;
      }
    }
    return line;
  }

  static int lineStart(byte[] source, int offset) {
    int first = textStart(source);
    int start = offset;
    while (start > first && source[start - 1] != '\n') {
      start--;
    }
    return start;
  }

  static int skipBlanks(byte[] source, int offset) {
    int end = offset;
    while (at(source, end) == ' ' || at(source, end) == '\t') {
      end++;
    }
    return end;
  }
}
