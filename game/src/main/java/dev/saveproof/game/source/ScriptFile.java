package dev.saveproof.game.source;

import dev.saveproof.game.disk.Entry;
import org.jspecify.annotations.Nullable;

/** A file of Luau. */
public final class ScriptFile extends LazySource implements Comparable<ScriptFile> {
  private final @Nullable ScriptFile container;
  private volatile Ownership byPath;
  private volatile boolean claimed;
  private boolean scanned;
  private @Nullable Library recognised;

  ScriptFile(Entry entry, Ownership byPath, @Nullable ScriptFile container) {
    super(entry);
    entry.checkSize();
    this.byPath = byPath;
    this.container = container;
  }

  @Override
  byte[] load() {
    return entry().read();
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
      Library around = above.recognise();
      if (around != null && around.includesChildren()) {
        library = around;
      }
    }
    if (library == null) {
      library = recognise();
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
    return entry().portablePath().compareTo(other.entry().portablePath());
  }

  private synchronized @Nullable Library recognise() {
    if (!scanned) {
      recognised = Libraries.recognise(bytes());
      scanned = true;
    }
    return recognised;
  }
}
