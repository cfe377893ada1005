package dev.saveproof.core.fix;

import dev.saveproof.game.SourceFile;
import java.io.IOException;
import java.nio.file.Path;

/** A script as it was read, and as it is once patched. */
public record FileChange(SourceFile before, SourceFile after) {
  /** Whether it lies inside a place or model file, which is never rewritten. */
  public boolean isEmbedded() {
    return before.embedding() != null;
  }

  /** The file that holds it, behind any links. */
  public Path realPath() {
    try {
      return isEmbedded() ? before.path() : before.path().toRealPath();
    } catch (IOException gone) {
      return before.path();
    }
  }
}
