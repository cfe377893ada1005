package dev.saveproof.game.tree;

import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.source.LazySource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Resolves {@code require("...")}: in the instance tree as Roblox does, and failing that among the
 * files, as do the build tools that rewrite such requires.
 */
final class StringRequires {
  private final GameNode root;
  private final List<Script> scripts;
  private final Aliases aliases = new Aliases();
  private @Nullable Map<Entry, Script> modulesByFile;

  StringRequires(GameNode root, List<Script> scripts) {
    this.root = root;
    this.scripts = scripts;
  }

  synchronized @Nullable Script resolve(Script from, String path) {
    Entry file = ((LazySource) from.file()).entry();
    Entry folder = file.parent();
    if (path.startsWith("./") || path.startsWith("../")) {
      Script inTree = inTree(from.node().parent(), path);
      // An init script is its folder, so its paths start beside the folder.
      Entry start = folder != null && Names.isInitScript(file.name()) ? folder.parent() : folder;
      return inTree != null ? inTree : onDisk(start, Names.fromLuau(path));
    }
    if (!path.startsWith("@")) {
      return null;
    }
    String alias = Aliases.nameIn(path);
    String rest = path.substring(1 + alias.length());
    if (alias.equals("self")) {
      return inTree(from.node(), rest);
    }
    Script inGame = alias.equals("game") ? inTree(root, rest) : null;
    if (inGame != null) {
      return inGame;
    }
    Aliases.Target target = aliases.expand(folder, Names.fromLuau(path));
    if (target == null) {
      return null;
    }
    return target.path().startsWith("@game/")
        ? inTree(root, Names.toLuau(target.path().substring("@game".length())))
        : onDisk(target.folder(), target.path());
  }

  private static @Nullable Script inTree(@Nullable GameNode start, String path) {
    GameNode at = start;
    for (String step : path.split("/", -1)) {
      if (at != null && !step.isEmpty() && !step.equals(".")) {
        at = step.equals("..") ? at.parent() : at.child(step);
      }
    }
    Script script = at == null ? null : at.script();
    return script != null && script.role() == Script.Role.MODULE ? script : null;
  }

  private @Nullable Script onDisk(@Nullable Entry folder, String path) {
    if (folder == null) {
      return null;
    }
    for (String ending : List.of(".luau", ".lua", "/init.luau", "/init.lua", "")) {
      Entry file = folder.find(path + ending);
      Script module = file == null || !file.isFile() ? null : modulesByFile().get(file.original());
      if (module != null) {
        return module;
      }
    }
    return null;
  }

  private Map<Entry, Script> modulesByFile() {
    if (modulesByFile == null) {
      modulesByFile = new HashMap<>();
      for (Script script : scripts) {
        if (script.role() == Script.Role.MODULE) {
          modulesByFile.putIfAbsent(((LazySource) script.file()).entry(), script);
        }
      }
    }
    return modulesByFile;
  }
}
