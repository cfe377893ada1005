package dev.saveproof.game;

import java.nio.file.Path;
import java.util.List;

/**
 * Everything that was found at a path. Safe to use from any thread.
 *
 * @param folder the folder that was read: the path itself, or that of the game which encloses it
 * @param scope the absolute path that was asked for
 * @param games one for each place, in a stable order
 * @param files the script files of all the games, each once, ordered by path
 * @param unread what may hold code and was not read, so that no report passes it off as clean
 */
public record Workspace(
    Path folder, Path scope, List<Game> games, List<SourceFile> files, List<Unread> unread) {

  /** Whether a file lies in the path that was asked for, rather than elsewhere in its game. */
  public boolean covers(SourceFile file) {
    return scope.equals(folder) || file.path().startsWith(scope);
  }
}
