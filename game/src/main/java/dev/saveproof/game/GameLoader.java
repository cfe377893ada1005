package dev.saveproof.game;

import dev.saveproof.game.disk.Disk;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Memory;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.layout.EnclosingGame;
import dev.saveproof.game.layout.Layout;
import dev.saveproof.grammar.Luau;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Reads games. Bad input throws {@link GameException}; since scripts are read on first use, a
 * {@link SourceFile} can throw it later too.
 */
public final class GameLoader {
  private GameLoader() {}

  /**
   * Reads the games at a folder, a script or a model, within the game that encloses it. A place
   * file stands alone. For a project file, reads just what that project maps.
   */
  public static Workspace load(Path path) {
    return loadWithout(path, Layout.NOTHING);
  }

  /** As {@link #load(Path)}, but makes no game of the project, place and model files that match. */
  public static Workspace loadWithout(Path path, Predicate<Path> unwanted) {
    Luau.warmUp();
    Entry scope = Disk.open(path.toAbsolutePath().normalize());
    if (scope.isFile() && Names.isProject(scope.name())) {
      return load(Objects.requireNonNull(scope.parent()).path(), scope.path());
    }
    boolean mayBeInGame =
        scope.isFolder() || Names.isScript(scope.name()) || Names.isModel(scope.name());
    Path top = mayBeInGame ? EnclosingGame.of(scope.path()) : scope.path();
    if (top.equals(scope.path())) {
      return Layout.read(scope, scope, null, unwanted);
    }
    Entry root = Disk.open(top);
    try {
      return Layout.read(root, reach(root, scope.path()), null, unwanted);
    } catch (NoScriptsException e) {
      // The game passes over hidden folders and unused packages, but the user has asked for this.
      return Layout.read(scope, scope, null, unwanted);
    }
  }

  /** Reads just what one project maps, for a report on the part of it that lies in {@code path}. */
  public static Workspace load(Path path, Path projectFile) {
    Luau.warmUp();
    Path scope = Disk.open(path.toAbsolutePath().normalize()).path();
    Entry file = Disk.open(projectFile.toAbsolutePath().normalize());
    if (!file.isFile() || !Names.isProject(file.name())) {
      throw new GameException(file.path() + " is not a Rojo project (a .project.json file)");
    }
    Entry root = Disk.open(Objects.requireNonNull(file.parent()).path());
    return Layout.read(
        root,
        root.path().startsWith(scope) ? root : reach(root, scope),
        reach(root, file.path()),
        Layout.NOTHING);
  }

  /**
   * Reads files given by relative path, with {@code /} between names, as if they were all that the
   * working directory held.
   */
  public static Workspace inMemory(Map<String, String> filesByRelativePath) {
    Entry root = Memory.folderOf(Path.of("").toAbsolutePath(), filesByRelativePath);
    return Layout.read(root, root, null, Layout.NOTHING);
  }

  private static Entry reach(Entry folder, Path path) {
    Entry entry = folder.find(folder.path().relativize(path).toString());
    if (entry == null) {
      throw new GameException(path + " does not exist");
    }
    return entry;
  }
}
