package dev.saveproof.game.source;

import dev.saveproof.game.disk.Entry;
import org.jspecify.annotations.Nullable;

/** A file of Luau. */
public final class ScriptFile extends LazySource implements Comparable<ScriptFile> {
  private final @Nullable ScriptFile container;
  private volatile Ownership byPath;
  private volatile boolean claimed;

  ScriptFile(Entry entry, Text text, Ownership byPath, @Nullable ScriptFile container) {
    super(entry, text);
    entry.checkSize();
    this.byPath = byPath;
    this.container = container;
  }

  public Clues clues() {
    return text.clues();
  }

  @Override
  public Ownership ownershipByPath() {
    return byPath;
  }

  @Override
  public Ownership ownership() {
    if (claimed) {
      return Ownership.OWN;
    }
    return byPath == Ownership.OWN && library() != null ? Ownership.VENDORED : byPath;
  }

  @Override
  public @Nullable String library() {
    Library library = null;
    for (ScriptFile above = container; above != null; above = above.container) {
      Library around = above.text.library();
      if (around != null && around.includesChildren()) {
        library = around;
      }
    }
    if (library == null) {
      library = text.library();
    }
    return library == null ? null : library.name();
  }

  /** Makes this the user's own code, whatever it looks like. */
  public void claim() {
    claimed = true;
  }

  public void markAsTest() {
    if (byPath == Ownership.OWN) {
      byPath = Ownership.TEST;
    }
  }

  /** By path, in the same order on every system. */
  @Override
  public int compareTo(ScriptFile other) {
    int order = entry().portablePath().compareTo(other.entry().portablePath());
    // Inside a place, siblings may share a name.
    return order != 0 ? order : path().compareTo(other.path());
  }
}
