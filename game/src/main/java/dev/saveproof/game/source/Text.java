package dev.saveproof.game.source;

import dev.saveproof.game.disk.Entry;
import dev.saveproof.grammar.Luau;
import dev.saveproof.grammar.Parse;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A file's Luau and all that follows from it alone, each worked out when first asked for and then
 * kept. It outlives the layout, so that an edit to one file costs the others nothing.
 */
final class Text {
  private final Entry entry;
  private final DataFile.@Nullable Format format;

  /** Apart from the lock on the bytes, so that a long parse holds up nobody who only reads. */
  private final Object parsing = new Object();

  private byte @Nullable [] bytes;
  private int @Nullable [] lineStarts;
  private @Nullable Parse parse;
  private volatile @Nullable Clues clues;
  private boolean scanned;
  private @Nullable Library library;

  /** What the file holds or, with a format, the module that returns its data. */
  Text(Entry entry, DataFile.@Nullable Format format) {
    this.entry = entry;
    this.format = format;
  }

  /** The same file with other contents. */
  synchronized Text replacedBy(byte[] replacement) {
    if (Arrays.equals(bytes, replacement)) {
      return this;
    }
    entry.checkSize(replacement.length);
    Text text = new Text(entry, null);
    text.bytes = replacement;
    return text;
  }

  synchronized byte[] bytes() {
    if (bytes == null) {
      bytes = format == null ? entry.read() : DataFile.toLuau(entry, format);
    }
    return bytes;
  }

  Parse parse() {
    synchronized (parsing) {
      if (parse == null) {
        parse = Luau.parse(bytes());
      }
      return parse;
    }
  }

  Clues clues() {
    Clues known = clues;
    if (known == null) {
      known = Clues.in(this);
      clues = known;
    }
    return known;
  }

  /** The library whose main script this is, if any. */
  synchronized @Nullable Library library() {
    if (!scanned) {
      library = Libraries.recognise(bytes());
      scanned = true;
    }
    return library;
  }

  synchronized int[] lineStarts() {
    if (lineStarts == null) {
      byte[] source = bytes();
      int[] starts = new int[64];
      int count = 1;
      for (int i = 0; i < source.length; i++) {
        if (source[i] == '\n') {
          if (count == starts.length) {
            starts = Arrays.copyOf(starts, count * 2);
          }
          starts[count++] = i + 1;
        }
      }
      lineStarts = Arrays.copyOf(starts, count);
    }
    return lineStarts;
  }
}
