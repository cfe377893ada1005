package dev.saveproof.game;

import java.nio.file.Path;

/**
 * Something that may hold scripts and was not read.
 *
 * @param path absolute and normalised
 * @param reason a phrase to print after one path or several, such as "place files are not read"
 */
public record Unread(Path path, Kind kind, String reason) {
  /** Why it was not read. */
  public enum Kind {
    PLACE_FILE,
    MODEL_FILE,
    /** A project or a link names it, and it is not on disk. */
    MISSING_PATH,
    /** A project names a folder that a package manager fills, and it is not on disk. */
    MISSING_PACKAGES,
    /** A description of instances, a data module or a script that is not valid. */
    INVALID_FILE
  }
}
