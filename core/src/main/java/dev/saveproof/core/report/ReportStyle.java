package dev.saveproof.core.report;

import dev.saveproof.game.SourceFile;
import java.io.File;
import java.nio.file.Path;

/**
 * Where a report will be read.
 *
 * @param workingDirectory what paths are relative to
 * @param colour whether text may hold a terminal's colour codes
 */
public record ReportStyle(Path workingDirectory, boolean colour) {
  public ReportStyle {
    workingDirectory = workingDirectory.toAbsolutePath().normalize();
  }

  /** For a page that is read elsewhere: paths start at the game, if they would climb to it. */
  ReportStyle within(Path gameFolder) {
    return gameFolder.startsWith(workingDirectory) ? this : new ReportStyle(gameFolder, colour);
  }

  /** A path as reports show it: with forward slashes, and relative unless on another drive. */
  String show(Path path) {
    boolean sameDrive = workingDirectory.getRoot().equals(path.getRoot());
    String shown = (sameDrive ? workingDirectory.relativize(path) : path).toString();
    return shown.isEmpty() ? "." : shown.replace(File.separatorChar, '/');
  }

  /** As in {@code src/Saves.luau:4}. */
  String show(SourceFile file, int line) {
    return show(file.path()) + ":" + line;
  }
}
