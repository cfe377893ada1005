package dev.saveproof.game.source;

import dev.saveproof.game.SourceFile;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.grammar.Luau;
import dev.saveproof.grammar.Parse;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A source that is read, parsed and split into lines only when asked, and then only once. */
public abstract class LazySource implements SourceFile {
  private final Entry entry;

  /** Apart from the lock on the bytes, so that a long parse holds up nobody who only reads. */
  private final Object parsing = new Object();

  private byte @Nullable [] bytes;
  private int @Nullable [] lineStarts;
  private @Nullable Parse parse;

  LazySource(Entry entry) {
    this.entry = entry;
  }

  abstract byte[] load();

  /** The ownership as far as the path tells, which takes no reading. */
  public abstract Ownership ownershipByPath();

  public final Entry entry() {
    return entry;
  }

  @Override
  public final Path path() {
    return entry.path();
  }

  @Override
  public final synchronized byte[] bytes() {
    if (bytes == null) {
      bytes = load();
    }
    return bytes;
  }

  @Override
  public final Parse parse() {
    synchronized (parsing) {
      if (parse == null) {
        parse = Luau.parse(bytes());
      }
      return parse;
    }
  }

  @Override
  public final int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts(), offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  @Override
  public final int startOfLine(int line) {
    int[] starts = lineStarts();
    return line <= starts.length ? starts[line - 1] : bytes().length;
  }

  private synchronized int[] lineStarts() {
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

  @Override
  public final String toString() {
    return path().toString();
  }
}
