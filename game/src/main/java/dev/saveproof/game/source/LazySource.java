package dev.saveproof.game.source;

import dev.saveproof.game.SourceFile;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.grammar.Parse;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A source that is read, parsed and split into lines only when asked, and then only once. */
public abstract class LazySource implements SourceFile {
  private final Entry entry;
  final Text text;

  LazySource(Entry entry, Text text) {
    this.entry = entry;
    this.text = text;
  }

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
  public final @Nullable Embedding embedding() {
    return entry.embedding();
  }

  @Override
  public final byte[] bytes() {
    return text.bytes();
  }

  @Override
  public final Parse parse() {
    return text.parse();
  }

  @Override
  public final int lineOf(int offset) {
    int found = Arrays.binarySearch(text.lineStarts(), offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  @Override
  public final int startOfLine(int line) {
    int[] starts = text.lineStarts();
    return line <= starts.length ? starts[line - 1] : bytes().length;
  }

  @Override
  public final String toString() {
    return path().toString();
  }
}
