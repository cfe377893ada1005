package dev.saveproof.core.config;

import dev.saveproof.core.support.Accents;
import java.nio.file.Path;
import java.nio.file.PathMatcher;

/** A pattern of paths, read as in a .gitignore file. */
public final class Exclusion {
  private final Path base;
  private final PathMatcher matcher;

  /** Throws IllegalArgumentException if the pattern is malformed. */
  Exclusion(Path base, String pattern) {
    this.base = base;
    // People on Windows paste paths with backslashes.
    String glob = Accents.composed(pattern).strip().replace('\\', '/').replaceFirst("/+$", "");
    glob = glob.contains("/") ? glob.replaceFirst("^\\.?/", "") : "**/" + glob;
    matcher = base.getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
  }

  /** Whether it names a path, or a folder that holds the path. */
  boolean matches(Path path) {
    if (!base.getRoot().equals(path.getRoot())) {
      return false;
    }
    for (Path part = Accents.composed(base.relativize(path));
        part != null;
        part = part.getParent()) {
      if (matcher.matches(part)) {
        return true;
      }
    }
    return false;
  }
}
