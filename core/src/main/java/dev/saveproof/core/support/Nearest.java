package dev.saveproof.core.support;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Finds the file of settings that governs a path. */
public final class Nearest {
  private Nearest() {}

  /** The first file of some name in an absolute path or above it, within its repository. */
  public static @Nullable Path file(String name, Path start) {
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      if (folder.resolve(name).toFile().isFile()) {
        return folder.resolve(name);
      }
      if (folder.resolve(".git").toFile().exists()) {
        break;
      }
    }
    return null;
  }
}
