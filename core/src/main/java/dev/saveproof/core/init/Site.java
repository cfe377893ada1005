package dev.saveproof.core.init;

import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.Game;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.GameNode;
import dev.saveproof.game.NoScriptsException;
import dev.saveproof.game.Script;
import dev.saveproof.game.disk.Disk;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.layout.EnclosingGame;
import dev.saveproof.game.rojo.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The game to install in.
 *
 * @param folder the game's folder, which may not exist yet
 * @param project its Rojo project, if it has one
 */
record Site(Path folder, @Nullable Project project) {
  static final String SERVER = "ServerScriptService";

  /** The game at, around or just below an absolute path. */
  static Site of(Path path) {
    if (Files.isRegularFile(path)) {
      if (!Names.isProject(String.valueOf(path.getFileName()))) {
        throw new SaveproofException(path + " is a file; init takes a folder or a Rojo project");
      }
      return of(new Project(Disk.open(path)));
    }
    Path existing = path;
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    Site around = at(EnclosingGame.of(existing));
    if (around.project != null
        || !around.folder.equals(existing)
        || ServerFolders.isNamedForServer(existing)) {
      return around;
    }
    return existing.equals(path) ? around.orProjectBelow() : new Site(path, null);
  }

  private static Site of(Project project) {
    return new Site(project.folder().path(), project);
  }

  private static Site at(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new SaveproofException(folder + " is not a folder");
    }
    List<Project> projects =
        Disk.open(folder).children().stream()
            .filter(entry -> entry.isFile() && !entry.name().startsWith("."))
            .filter(entry -> Names.isProject(entry.name()))
            .map(Project::new)
            .toList();
    List<Project> places = projects.stream().filter(Project::isPlace).toList();
    for (Project place : places) {
      if (place.isDefault() || places.size() == 1) {
        return of(place);
      }
    }
    if (places.size() > 1) {
      throw several(folder, places.get(0).file().path());
    } else if (!projects.isEmpty()) {
      throw new SaveproofException(
          projects.get(0).file().path() + " is a model or a library; run init in a game");
    }
    return new Site(folder, null);
  }

  private Site orProjectBelow() {
    List<Path> below =
        games().stream()
            .filter(game -> game.scripts().stream().anyMatch(Script::mapped))
            .map(Game::folder)
            .distinct()
            .toList();
    if (below.size() > 1) {
      throw several(folder, below.get(0));
    }
    return below.isEmpty() ? this : at(below.get(0));
  }

  static SaveproofException several(Path folder, Path example) {
    return new SaveproofException(folder + " holds several places; name one, such as " + example);
  }

  /** The scripts as they are on disk now. */
  List<Script> scripts() {
    return games().stream()
        .filter(game -> !game.isLeftover())
        .flatMap(game -> game.scripts().stream())
        .toList();
  }

  private List<Game> games() {
    try {
      Path path = project == null ? folder : project.file().path();
      return Files.exists(path) ? GameLoader.load(path).games() : List.of();
    } catch (NoScriptsException e) {
      return List.of();
    }
  }

  /** Whether a file is now a script of this role in ServerScriptService. */
  boolean holds(Path file, Script.Role role) {
    for (Script script : scripts()) {
      if (script.role() == role && script.file().path().equals(file)) {
        GameNode service = script.node();
        while (Objects.requireNonNull(service.parent()).parent() != null) {
          service = Objects.requireNonNull(service.parent());
        }
        return service.name().equals(SERVER);
      }
    }
    return false;
  }

  /** What is at a path already, or null. */
  static @Nullable Entry entryAt(Path path) {
    return Files.exists(path) ? Disk.open(path) : null;
  }
}
