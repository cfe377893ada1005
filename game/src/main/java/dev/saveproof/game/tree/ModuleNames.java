package dev.saveproof.game.tree;

import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script;
import dev.saveproof.game.SourceFile.Ownership;
import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.source.LazySource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Guesses a module from its name alone. */
final class ModuleNames {
  private final List<Script> scripts;
  private @Nullable Map<String, List<Script>> modulesByName;

  ModuleNames(List<Script> scripts) {
    this.scripts = scripts;
  }

  /** The module of that name whose file is nearest to the script's; none if two are as near. */
  @Nullable Script nearest(Script from, String name) {
    Script best = null;
    int bestCloseness = -1;
    List<Script> named = modulesByName().get(name);
    for (Script module : named != null ? named : endingIn(name)) {
      if (module.file() == from.file() || isHidden(module, from)) {
        continue;
      }
      int closeness = closeness(sourceOf(from).entry(), sourceOf(module).entry());
      if (closeness > bestCloseness) {
        best = module;
        bestCloseness = closeness;
      } else if (closeness == bestCloseness && best != null && best.file() != module.file()) {
        best = null;
      }
    }
    return best;
  }

  /** Files that lie side by side may spell out their place, as in {@code Server_Core_Shop.lua}. */
  private List<Script> endingIn(String name) {
    List<Script> found = new ArrayList<>();
    for (Script script : scripts) {
      String own = script.node().name();
      if (script.role() == Script.Role.MODULE
          && own.length() > name.length()
          && own.endsWith(name)
          && "_.-".indexOf(own.charAt(own.length() - name.length() - 1)) >= 0) {
        found.add(script);
      }
    }
    return found;
  }

  /** A game's scripts mean neither a test's mock nor a part of some package. */
  private static boolean isHidden(Script module, Script from) {
    Ownership ownership = sourceOf(module).ownershipByPath();
    if (ownership == Ownership.OWN || ownership == sourceOf(from).ownershipByPath()) {
      return false;
    }
    if (ownership == Ownership.TEST) {
      return true;
    }
    for (GameNode above = module.node().parent(); above != null; above = above.parent()) {
      Script script = above.script();
      if (above.name().equals("_Index")
          || (script != null && sourceOf(script).ownershipByPath() == Ownership.VENDORED)) {
        return true;
      }
    }
    return false;
  }

  /** The depth of the folder that both files share, counting a file right in it as nearer. */
  private static int closeness(Entry from, Entry module) {
    Entry shared = module;
    int stepsUp = 0;
    while (shared != null && !from.isWithin(shared)) {
      shared = shared.parent();
      stepsUp++;
    }
    int depth = shared == null ? 0 : shared.depth();
    return 2 * depth + (stepsUp == 1 ? 1 : 0);
  }

  private static LazySource sourceOf(Script script) {
    return (LazySource) script.file();
  }

  private synchronized Map<String, List<Script>> modulesByName() {
    if (modulesByName == null) {
      modulesByName = new HashMap<>();
      for (Script script : scripts) {
        if (script.role() == Script.Role.MODULE) {
          List<Script> named = modulesByName.get(script.node().name());
          if (named == null) {
            named = new ArrayList<>();
            modulesByName.put(script.node().name(), named);
          }
          named.add(script);
        }
      }
    }
    return modulesByName;
  }
}
