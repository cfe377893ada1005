package dev.saveproof.core.init;

import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Json;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.rojo.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the folder of a game in which new server scripts belong. */
final class ServerFolders {
  /** Tools empty or rewrite the folders that have these words in their names. */
  private static final Set<String> NOT_SOURCE =
      Set.of("packages", "vendor", "node", "out", "dist", "build", "include", "test", "tests");

  private ServerFolders() {}

  /** A folder, which may not exist yet. One that the user names inside the game is taken. */
  static Path choose(Site site, Path named) {
    Project project = site.project();
    List<Path> folders = project == null ? plain(site) : mapped(project);
    boolean isInside = named.startsWith(site.folder()) && !named.equals(site.folder());
    if (isInside && !Names.isProject(String.valueOf(named.getFileName()))) {
      return folders.stream().filter(folder -> folder.startsWith(named)).findFirst().orElse(named);
    }
    if (project != null && folders.isEmpty()) {
      // A new folder, since mapping one whose files are mapped singly would run each twice.
      throw new SaveproofException(
          project.file().path()
              + " maps no source folder into ServerScriptService; give that service a child such"
              + " as \"Saves\": {\"$path\": \"saves\"} and run init again");
    }
    return folders.get(0);
  }

  private static List<Path> mapped(Project project) {
    Map<String, Object> tree;
    try {
      tree = Json.members(Json.members(Json.read(project.file())).get("tree"));
    } catch (Json.InvalidException e) {
      throw new SaveproofException(project.file().path() + " is " + e.getMessage(), e);
    }
    List<Path> folders = new ArrayList<>();
    collect(project, Json.members(tree.get(Site.SERVER)), folders);
    Path root = folderOf(project, tree);
    if (root != null && Files.isDirectory(root.resolve(Site.SERVER))) {
      folders.add(root.resolve(Site.SERVER));
    }
    // A folder that is named for the server comes before those of single features.
    folders.sort(Comparator.comparing(folder -> !isNamedForServer(folder)));
    return folders;
  }

  private static void collect(Project project, Map<String, Object> node, List<Path> folders) {
    Path folder = folderOf(project, node);
    if (folder != null) {
      folders.add(folder);
    }
    node.forEach(
        (name, child) -> {
          if (!name.startsWith("$")) {
            collect(project, Json.members(child), folders);
          }
        });
  }

  private static @Nullable Path folderOf(Project project, Map<String, Object> node) {
    Object value = node.get("$path");
    String path = Json.text(value instanceof Map ? Json.members(value).get("optional") : value);
    if (path == null || !Collections.disjoint(Names.words(path), NOT_SOURCE)) {
      return null;
    }
    Entry entry = project.folder().find(path);
    if (entry != null) {
      return entry.isFolder() && entry.child("default.project.json") == null ? entry.path() : null;
    }
    Path missing = project.folder().path().resolve(path.replace('\\', '/')).normalize();
    return String.valueOf(missing.getFileName()).contains(".") ? null : missing;
  }

  private static List<Path> plain(Site site) {
    Path top = site.folder();
    if (isNamedForServer(top)) {
      return List.of(top);
    }
    for (Path parent : List.of(top, top.resolve("src"))) {
      Entry entry = Site.entryAt(parent);
      for (Entry child : entry == null ? List.<Entry>of() : entry.children()) {
        if (child.isFolder() && isNamedForServer(child.path())) {
          return List.of(child.path());
        }
      }
    }
    List<Path> deeper =
        site.scripts().stream()
            .map(script -> outermostServerFolder(top, script.file().path()))
            .flatMap(List::stream)
            .distinct()
            .toList();
    if (deeper.size() > 1) {
      throw Site.several(top, deeper.get(0));
    }
    return deeper.isEmpty() ? List.of(top.resolve(Site.SERVER)) : deeper;
  }

  private static List<Path> outermostServerFolder(Path top, Path file) {
    Path at = top;
    for (Path step : top.relativize(file)) {
      at = at.resolve(step);
      if (step.toString().equalsIgnoreCase(Site.SERVER)) {
        return List.of(at);
      }
    }
    return List.of();
  }

  static boolean isNamedForServer(Path folder) {
    String name = String.join("", Names.words(String.valueOf(folder.getFileName())));
    return name.equals("server") || name.equalsIgnoreCase(Site.SERVER);
  }
}
