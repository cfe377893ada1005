package dev.saveproof.game;

import java.nio.file.Path;
import java.util.Map;

/** Reads games. */
@SuppressWarnings("DoNotCallSuggester")
public final class GameLoader {
  private GameLoader() {}

  /**
   * Reads the games at a folder, script or project file, within the game that encloses it.
   *
   * @throws GameException for bad input; {@link SourceFile#bytes} can throw it later too
   */
  public static Workspace load(Path path) {
    throw new GameException("reading games is not implemented yet");
  }

  /** Reads files given by relative path, with {@code /} between names, as if from a folder. */
  public static Workspace inMemory(Map<String, String> filesByRelativePath) {
    throw new GameException("reading games is not implemented yet");
  }
}
