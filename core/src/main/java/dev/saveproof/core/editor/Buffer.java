package dev.saveproof.core.editor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** An immutable text, as bytes for the analysis and as lines and columns for an editor. */
public final class Buffer {
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  private final byte[] bytes;
  private final int[] lineStarts;

  private Buffer(byte[] bytes, int start) {
    this.bytes = bytes;
    int[] starts = new int[64];
    starts[0] = start;
    int count = 1;
    for (int i = start; i < bytes.length; i++) {
      // To an editor, unlike Luau, a carriage return alone ends a line.
      if (bytes[i] == '\n'
          || (bytes[i] == '\r' && (i + 1 == bytes.length || bytes[i + 1] != '\n'))) {
        if (count == starts.length) {
          starts = Arrays.copyOf(starts, 2 * count);
        }
        starts[count++] = i + 1;
      }
    }
    lineStarts = Arrays.copyOf(starts, count);
  }

  /** Text from the editor, which counts every character that it sends. */
  public static Buffer of(String text) {
    return new Buffer(text.getBytes(UTF_8), 0);
  }

  /** A file from disk, whose byte order mark an editor would hide. */
  static Buffer ofFile(byte[] bytes) {
    int mark = BYTE_ORDER_MARK.length;
    boolean isMarked =
        bytes.length >= mark && Arrays.equals(bytes, 0, mark, BYTE_ORDER_MARK, 0, mark);
    return new Buffer(bytes, isMarked ? mark : 0);
  }

  byte[] bytes() {
    return bytes;
  }

  public Buffer replace(Caret start, Caret end, String text) {
    int from = offsetOf(start);
    int to = Math.max(from, offsetOf(end));
    byte[] inserted = text.getBytes(UTF_8);
    byte[] result = Arrays.copyOf(bytes, bytes.length - (to - from) + inserted.length);
    System.arraycopy(inserted, 0, result, from, inserted.length);
    System.arraycopy(bytes, to, result, from + inserted.length, bytes.length - to);
    return new Buffer(result, 0);
  }

  Caret caretAt(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    int line = Math.max(0, found >= 0 ? found : -found - 2);
    int length = Math.max(0, Math.min(offset, endOf(line)) - lineStarts[line]);
    return new Caret(line, new String(bytes, lineStarts[line], length, UTF_8).length());
  }

  /** A caret past the end of its line, or of the text, means that end. */
  int offsetOf(Caret caret) {
    if (caret.line() >= lineStarts.length) {
      return bytes.length;
    }
    int start = lineStarts[caret.line()];
    String line = new String(bytes, start, endOf(caret.line()) - start, UTF_8);
    int column = Math.min(caret.column(), line.length());
    if (column > 0 && Character.isHighSurrogate(line.charAt(column - 1))) {
      column--;
    }
    return start + line.substring(0, column).getBytes(UTF_8).length;
  }

  private int endOf(int line) {
    int end = line + 1 < lineStarts.length ? lineStarts[line + 1] : bytes.length;
    while (end > lineStarts[line] && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r')) {
      end--;
    }
    return end;
  }
}
