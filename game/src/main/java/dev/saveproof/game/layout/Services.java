package dev.saveproof.game.layout;

import dev.saveproof.game.disk.Entry;
import dev.saveproof.game.disk.Names;
import dev.saveproof.game.tree.Instance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The folder names that stand for Roblox's services. */
final class Services {
  static final String SERVER = "ServerScriptService";
  static final String SHARED = "ReplicatedStorage";
  static final String CLIENT = "StarterPlayerScripts";

  private static final List<String> UNMISTAKABLE =
      List.of(
          SERVER,
          SHARED,
          CLIENT,
          "ServerStorage",
          "ReplicatedFirst",
          "StarterGui",
          "StarterPack",
          "StarterPlayer",
          "StarterCharacterScripts");

  /** A game might as well name a folder of its own scripts after these. */
  private static final List<String> EVERYDAY_WORDS =
      List.of("Workspace", "Lighting", "Chat", "Teams", "SoundService", "TextChatService");

  private Services() {}

  static boolean isUnmistakable(String folderName) {
    return among(UNMISTAKABLE, folderName) != null;
  }

  /** The service that a folder is named after. */
  static @Nullable String namedBy(Entry folder) {
    String service = among(UNMISTAKABLE, folder.name());
    if (service != null || folder.name().equals("Workspace")) {
      return service != null ? service : "Workspace";
    }
    service = among(EVERYDAY_WORDS, folder.name());
    Entry parent = folder.parent();
    if (service != null && parent != null) {
      for (Entry sibling : parent.children()) {
        if (isUnmistakable(sibling.name())) {
          return service;
        }
      }
    }
    return null;
  }

  static boolean isSide(String folderName) {
    return ofSide(folderName) != null;
  }

  /** Where Rojo's template puts a folder called server, shared or client. */
  static @Nullable String ofSide(String folderName) {
    return switch (Names.lowerCase(folderName)) {
      case "server" -> SERVER;
      case "shared", "common" -> SHARED;
      case "client" -> CLIENT;
      default -> null;
    };
  }

  /** A service's instance, which is made if the tree lacks it. */
  static Instance in(Instance root, String service) {
    boolean isNested = service.equals(CLIENT) || service.equals("StarterCharacterScripts");
    return (isNested ? in(root, "StarterPlayer") : root).childOrNew(service, service);
  }

  private static @Nullable String among(List<String> services, String folderName) {
    String joined = folderName.replace(" ", "").replace("_", "").replace("-", "");
    for (String service : services) {
      if (service.equalsIgnoreCase(joined)) {
        return service;
      }
    }
    return null;
  }
}
