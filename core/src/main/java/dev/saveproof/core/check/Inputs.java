package dev.saveproof.core.check;

import dev.saveproof.core.baseline.Baseline;
import dev.saveproof.core.config.Configuration;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import dev.saveproof.game.disk.Names;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files that a check has read or could read, and their times and sizes. */
public final class Inputs {
  private static final List<String> ENDINGS =
      List.of(".toml", ".luaurc", ".meta.json", ".meta.jsonc", ".model.json", Baseline.FILE_NAME);

  /** The games' folders, and the files outside them. */
  private final Set<Path> roots = new HashSet<>();

  /** Takes in an absolute path, and the settings that could lie above it. */
  public void add(Path path) {
    roots.add(path);
    for (Path folder = path.getParent(); folder != null; folder = folder.getParent()) {
      roots.add(folder.resolve(Configuration.FILE_NAME));
      roots.add(folder.resolve(Baseline.FILE_NAME));
    }
  }

  /** Takes in what a workspace was read from, and adds its stamps to those that were seen. */
  public void follow(Workspace workspace, Map<Path, List<Long>> seen) {
    // The folder of a script that stands alone may be someone's whole home.
    if (workspace.files().size() != 1
        || !workspace.files().get(0).path().equals(workspace.scope())) {
      follow(workspace.folder(), seen);
    }
    for (SourceFile file : workspace.files()) {
      SourceFile.Embedding embedding = file.embedding();
      follow(embedding == null ? file.path() : embedding.file(), seen);
    }
  }

  private void follow(Path path, Map<Path, List<Long>> seen) {
    if (!seen.containsKey(path) && roots.add(path)) {
      stamp(path, seen);
    }
  }

  public Map<Path, List<Long>> stamps() {
    Map<Path, List<Long>> stamps = new HashMap<>();
    for (Path root : roots) {
      stamp(root, stamps);
    }
    return stamps;
  }

  private static void stamp(Path path, Map<Path, List<Long>> stamps) {
    File file = path.toFile();
    File[] children = file.listFiles();
    if (children == null) {
      stamps.putIfAbsent(path, List.of(file.lastModified(), file.length()));
      return;
    }
    for (File child : children) {
      String name = child.getName();
      boolean isPassedOver = name.startsWith(".") || name.equals("node_modules");
      // The scripts behind a link become roots of their own, and a link can lead in a circle.
      if (child.isDirectory()
          ? !isPassedOver && !Files.isSymbolicLink(child.toPath())
          : isInput(name)) {
        stamp(child.toPath(), stamps);
      }
    }
  }

  /** No report has such a name, so writing one starts no check. */
  private static boolean isInput(String name) {
    return Names.isScript(name)
        || Names.isProject(name)
        || Names.isPlace(name)
        || Names.isModel(name)
        || ENDINGS.stream().anyMatch(name::endsWith);
  }
}
