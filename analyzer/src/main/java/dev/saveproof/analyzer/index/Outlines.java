package dev.saveproof.analyzer.index;

import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.tree.Chunk;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps a file's outline for as long as its text is in use, so that an edit outlines one file. */
final class Outlines {
  /** An array is equal to itself alone, and no outline refers to its source. */
  private static final Map<byte[], Outline> BY_SOURCE =
      Collections.synchronizedMap(new WeakHashMap<>());

  private Outlines() {}

  /** Null if the file does not parse. Safe to call from any thread. */
  static @Nullable Outline of(SourceFile file) {
    Chunk chunk = file.parse().chunk();
    if (chunk == null) {
      return null;
    }
    Outline outline = BY_SOURCE.get(file.bytes());
    if (outline == null) {
      outline = Outliner.outline(chunk);
      BY_SOURCE.put(file.bytes(), outline);
    }
    return outline;
  }
}
