package dev.saveproof.game.layout;

import dev.saveproof.game.Script.Role;
import dev.saveproof.game.disk.Names;
import org.jspecify.annotations.Nullable;

/**
 * A script file's name, in the styles of Rojo and of the tools that export from Studio.
 *
 * @param role what a marker such as {@code .server} declares
 */
record ScriptName(String name, @Nullable Role role) {
  static ScriptName of(String fileName) {
    String stem = Names.stem(fileName);
    String name = Names.stem(stem);
    return switch (Names.lowerCase(stem.substring(name.length()))) {
      case ".server", ".script", ".legacy" -> new ScriptName(name, Role.SERVER);
      case ".client", ".local", ".localscript" -> new ScriptName(name, Role.CLIENT);
      case ".module", ".modulescript" -> new ScriptName(name, Role.MODULE);
      case ".plugin" -> new ScriptName(name, Role.DORMANT);
      default -> new ScriptName(stem, null);
    };
  }

  /** Whether the script stands for the folder that holds it. */
  boolean isInit() {
    return name.equals("init") || name.equals(".source") || name.equals(".src");
  }
}
