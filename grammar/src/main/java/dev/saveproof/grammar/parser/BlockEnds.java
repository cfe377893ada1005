package dev.saveproof.grammar.parser;

/**
 * Which block each {@code end} closed. A missing or extra {@code end} shows only much later, but
 * the first one that is indented unlike its block tells where the mistake is.
 */
final class BlockEnds {
  private final byte[] source;

  /** Pairs of offsets: a block's start, and its {@code end}. */
  private final IntStack closed = new IntStack();

  BlockEnds(byte[] source) {
    this.source = source;
  }

  void add(int blockStart, int end) {
    closed.push(blockStart);
    closed.push(end);
  }

  /** The start of the first block after {@code from} that took an outer block's end, or -1. */
  int unclosedAfter(int from) {
    for (int i = 0; i < closed.size(); i += 2) {
      int start = closed.get(i);
      if (start > from && startsLine(closed.get(i + 1))) {
        int shift = shift(i);
        if (shift < 0 || (shift == 0 && followsElse(start))) {
          return start;
        }
      }
    }
    return -1;
  }

  /** The first {@code end} that is indented more than the block that it closed, or -1. */
  int extraEnd() {
    for (int i = 0; i < closed.size(); i += 2) {
      if (startsLine(closed.get(i + 1)) && shift(i) > 0) {
        return closed.get(i + 1);
      }
    }
    return -1;
  }

  /** Whether the block is the {@code if} of an {@code else if}. */
  boolean followsElse(int blockStart) {
    return Bytes.startsWith(source, blockStart - "else ".length(), "else if");
  }

  private boolean startsLine(int offset) {
    int before = offset;
    while (before > 0 && (source[before - 1] == ' ' || source[before - 1] == '\t')) {
      before--;
    }
    return before > 0 && source[before - 1] == '\n';
  }

  private int shift(int pair) {
    return indentation(closed.get(pair + 1)) - indentation(closed.get(pair));
  }

  private int indentation(int offset) {
    int width = 0;
    for (int i = Bytes.lineStart(source, offset); source[i] == ' ' || source[i] == '\t'; i++) {
      width += source[i] == '\t' ? 4 : 1;
    }
    return width;
  }
}
