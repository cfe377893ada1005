package dev.saveproof.game.tree;

import dev.saveproof.game.GameNode;
import dev.saveproof.game.Script.Role;

/** Roblox's rules for which scripts run, and where. */
final class Roles {
  private Roles() {}

  static Role of(GameNode script) {
    if (script.className().equals("ModuleScript")) {
      return Role.MODULE;
    }
    if (isDisabled(script)) {
      return Role.DORMANT;
    }
    if (script.className().equals("LocalScript")) {
      return switch (containerOf(script)) {
        case "ReplicatedFirst", "StarterGui", "StarterPack" -> Role.CLIENT;
        case "StarterPlayerScripts", "StarterCharacterScripts", "StarterPlayer" -> Role.CLIENT;
        default -> Role.DORMANT;
      };
    }
    return switch (runContextOf(script)) {
      case "Server" -> Role.SERVER;
      case "Client" -> Role.CLIENT;
      case "Plugin" -> Role.DORMANT;
      default ->
          switch (containerOf(script)) {
            case "ServerScriptService", "Workspace" -> Role.SERVER;
            // Each player gets a copy, which runs on the server.
            case "StarterPack", "StarterGui", "StarterCharacterScripts" -> Role.SERVER;
            default -> Role.DORMANT;
          };
    };
  }

  static boolean isDisabled(GameNode script) {
    return script.properties().get("Disabled") instanceof Boolean disabled
        ? disabled
        : script.properties().get("Enabled") instanceof Boolean enabled && !enabled;
  }

  private static String runContextOf(GameNode script) {
    Object context = script.properties().get("RunContext");
    if (context instanceof Double number) {
      return switch (number.intValue()) {
        case 1 -> "Server";
        case 2 -> "Client";
        case 3 -> "Plugin";
        default -> "Legacy";
      };
    }
    return context instanceof String name ? name : "Legacy";
  }

  /** The class of the service, or of the container in StarterPlayer, that holds a script. */
  private static String containerOf(GameNode script) {
    GameNode at = script;
    for (GameNode above = at.parent();
        above != null && above.parent() != null;
        above = above.parent()) {
      if (above.className().equals("StarterPlayer") && at.className().startsWith("Starter")) {
        break;
      }
      at = above;
    }
    return at.className();
  }
}
