package dev.saveproof.core.config;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.support.Nearest;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.Game;
import dev.saveproof.game.GameException;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Unread;
import dev.saveproof.game.Workspace;
import dev.saveproof.game.disk.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a saveproof.toml says.
 *
 * @param project the one Rojo project to read
 * @param levels by rule, where a level is set
 * @param off the rules that are turned off
 */
public record Configuration(
    @Nullable Path project,
    List<Exclusion> exclusions,
    Map<String, Level> levels,
    Set<String> off) {
  public static final String FILE_NAME = "saveproof.toml";
  private static final Configuration NONE = new Configuration(null, List.of(), Map.of(), Set.of());

  /** The configuration that governs a path, which is empty without a file. */
  public static Configuration of(Path path) {
    Path file = Nearest.file(FILE_NAME, path.toAbsolutePath().normalize());
    return file == null ? NONE : ConfigurationFile.read(file);
  }

  /** Reads the games at a path as their configuration asks. Every command starts here. */
  public static Workspace load(Path path) {
    Configuration configuration = of(path);
    Path project = configuration.project;
    try {
      Workspace all;
      if (isWholeGame(path)) {
        all = GameLoader.load(path);
      } else if (project != null) {
        all = GameLoader.load(path, project);
      } else {
        all = GameLoader.loadWithout(path, configuration::excludes);
      }
      return configuration.withoutExcludedGames(all);
    } catch (GameException | OutOfMemoryError e) {
      throw SaveproofException.of("reading " + path, e);
    }
  }

  /** Such a file, named on the command line, is meant in place of the configured project. */
  private static boolean isWholeGame(Path path) {
    String name = String.valueOf(path.getFileName());
    return Names.isProject(name) || Names.isPlace(name) || Names.isModel(name);
  }

  /** Whether nothing is to be reported about a path. It is still read for what it does. */
  public boolean excludes(Path path) {
    for (Exclusion exclusion : exclusions) {
      if (exclusion.matches(path)) {
        return true;
      }
    }
    return false;
  }

  private Workspace withoutExcludedGames(Workspace all) {
    if (exclusions.isEmpty()) {
      return all;
    }
    List<Game> games = new ArrayList<>();
    for (Game game : all.games()) {
      if (hasIncludedScript(game)) {
        games.add(game);
      }
    }
    List<Unread> unread = new ArrayList<>();
    for (Unread item : all.unread()) {
      if (!excludes(item.path())) {
        unread.add(item);
      }
    }
    return new Workspace(
        all.folder(),
        all.scope(),
        List.copyOf(games),
        all.files(),
        List.copyOf(unread),
        texts -> withoutExcludedGames(all.withTexts(texts)));
  }

  private boolean hasIncludedScript(Game game) {
    for (Script script : game.scripts()) {
      SourceFile file = script.file();
      if (game.reportsOn(file)
          && !excludes(file.path())
          && file.ownership() == SourceFile.Ownership.OWN) {
        return true;
      }
    }
    return false;
  }
}
