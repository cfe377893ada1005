package dev.saveproof.game;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files of a game under test, and short ways to describe what was made of them. */
final class Folder {
  static final String SCRIPT = "print('hello')\n";
  static final String MODULE = "return {}\n";

  private final Map<String, String> files = new LinkedHashMap<>();

  Folder file(String path, String text) {
    files.put(path, text);
    return this;
  }

  /** Takes JSON with single quotes. */
  Folder json(String path, String json) {
    return file(path, json.replace('\'', '"'));
  }

  Folder place(String path, String services) {
    return json(path, "{'tree': {'$className': 'DataModel', " + services + "}}");
  }

  /** A default project that maps {@code src} to ServerScriptService. */
  Folder serverProject() {
    return place("default.project.json", "'ServerScriptService': {'$path': 'src'}");
  }

  Folder scripts(String... paths) {
    List.of(paths).forEach(path -> file(path, SCRIPT));
    return this;
  }

  Folder modules(String... paths) {
    List.of(paths).forEach(path -> file(path, MODULE));
    return this;
  }

  Workspace load() {
    return GameLoader.inMemory(files);
  }

  Game game() {
    List<Game> games = load().games();
    if (games.size() != 1) {
      throw new AssertionError("expected one game, but got " + games);
    }
    return games.get(0);
  }

  Path writeTo(Path folder) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
    return folder;
  }

  /** Each script as its full name and its role. */
  static List<String> roles(Game game) {
    return game.scripts().stream().map(script -> script.node() + " " + script.role()).toList();
  }

  static List<String> paths(Workspace workspace, SourceFile.Ownership ownership) {
    return workspace.files().stream()
        .filter(file -> file.ownership() == ownership && workspace.covers(file))
        .map(file -> relative(workspace, file.path()))
        .toList();
  }

  static List<String> unread(Workspace workspace) {
    return workspace.unread().stream()
        .map(item -> relative(workspace, item.path()) + " " + item.kind())
        .toList();
  }

  static GameNode node(Game game, String fullName) {
    GameNode node = game.root();
    for (String name : fullName.split("\\.", -1)) {
      node = node.child(name);
    }
    return node;
  }

  static Script script(Game game, String fullName) {
    return node(game, fullName).script();
  }

  private static String relative(Workspace workspace, Path path) {
    return workspace.folder().relativize(path).toString().replace(File.separatorChar, '/');
  }
}
