package dev.saveproof.game;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Everything that was found at a path. Safe to use from any thread.
 *
 * @param folder the folder that was read: the path itself, or that of the game which encloses it
 * @param scope the absolute path that was asked for
 * @param games one for each place, in a stable order
 * @param files the script files of all the games, each once, ordered by path
 * @param unread what may hold code and was not read, so that no report passes it off as clean
 * @param origin serves {@link #withTexts}
 */
public record Workspace(
    Path folder,
    Path scope,
    List<Game> games,
    List<SourceFile> files,
    List<Unread> unread,
    Origin origin) {

  /** Lays out again the files that a workspace was made from. */
  public interface Origin {
    Workspace withTexts(Map<Path, byte[]> texts);
  }

  /**
   * What a fresh load would give if some scripts held other bytes. Nothing is read or parsed twice:
   * the games and files are new objects, but a file with the same bytes has the same {@link
   * SourceFile#parse} as here. This workspace stays as it is.
   *
   * @param texts by {@link SourceFile#path}; a path where no script was found is passed over
   */
  public Workspace withTexts(Map<Path, byte[]> texts) {
    return origin.withTexts(texts);
  }

  /** Whether a file lies in the path that was asked for, rather than elsewhere in its game. */
  public boolean covers(SourceFile file) {
    return scope.equals(folder) || file.path().startsWith(scope);
  }
}
