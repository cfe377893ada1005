package dev.saveproof.game.layout;

import dev.saveproof.game.disk.Disk;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.rojo.Project;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Finds the game that a file or a subfolder is part of. */
public final class EnclosingGame {
  static final String CONFIGURATION = "saveproof.toml";

  private EnclosingGame() {}

  /** The folder of the nearest game that covers a path, or else the path itself. */
  public static Path of(Path path) {
    Path aboveService = null;
    Path below = path;
    for (Path at = path; at != null; below = at, at = at.getParent()) {
      // Names alone, and no failure: the folders above a game can be huge or closed to us.
      File folder = at.toFile();
      String[] listed = folder.list();
      List<String> names = listed == null ? List.of() : Arrays.asList(listed);
      boolean isRepository = names.contains(".git");
      if (names.contains(CONFIGURATION)) {
        return at;
      }
      int services = 0;
      for (String name : names) {
        if (Names.isProject(name)
            && !name.startsWith("._")
            && (at.equals(path) || isRepository || maps(at.resolve(name), path))) {
          return at;
        }
        services += Services.isUnmistakable(name) || Services.isSide(name) ? 1 : 0;
      }
      if (aboveService == null && !at.equals(path)) {
        String name = String.valueOf(below.getFileName());
        if (services > 1 && (Services.isUnmistakable(name) || Services.isSide(name))) {
          aboveService = at;
        } else if (Services.isUnmistakable(name)) {
          aboveService = below;
        }
      }
      if (isRepository) {
        break;
      }
    }
    return aboveService != null ? aboveService : path;
  }

  private static boolean maps(Path projectFile, Path path) {
    Entry file = Disk.open(projectFile);
    if (!file.isFile()) {
      return false;
    }
    Project project = new Project(file);
    Entry target = project.folder().find(project.folder().path().relativize(path).toString());
    return target != null && project.touches(target);
  }
}
