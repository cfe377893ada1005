package dev.saveproof.runtime.engine.service;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.instance.Cloning;
import dev.saveproof.runtime.engine.instance.DataModel;
import dev.saveproof.runtime.engine.instance.Instance;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives players a character, and copies of what the starter containers hold. */
final class Characters {
  private Characters() {}

  static void spawn(Instance player) {
    Server server = player.server();
    if (!server.players().isPresent(player)) {
      return;
    }
    despawn(player);
    Instance character = Instance.ofEngine(server, "Model", player.name());
    for (String part : List.of("HumanoidRootPart", "Head", "UpperTorso", "LowerTorso")) {
      Instance.ofEngine(server, "Part", part).setParent(character);
    }
    Instance humanoid = Instance.ofEngine(server, "Humanoid", "Humanoid");
    humanoid.setParent(character);
    character.with("PrimaryPart", character.children().named("HumanoidRootPart"));
    DataModel model = server.dataModel();
    copy(model.service("StarterPlayer").children().named("StarterCharacterScripts"), character);
    player.set("Character", character);
    character.setParent(model.service("Workspace"));
    copy(model.service("StarterPack"), player.children().named("Backpack"));
    copy(model.service("StarterGui"), player.children().named("PlayerGui"));
    player.fire("CharacterAdded", character);
    player.fire("CharacterAppearanceLoaded", character);
  }

  /** Copies only tools and what holds a server script; placeholders do for the rest. */
  private static void copy(@Nullable Instance starter, @Nullable Instance target) {
    if (starter == null || target == null) {
      return;
    }
    for (Instance item : List.copyOf(starter.children().all())) {
      boolean matters =
          item.isA("Tool")
              || Stream.concat(Stream.of(item), item.children().descendants().stream())
                  .anyMatch(each -> each.className().equals("Script"));
      if (matters && target.children().named(item.name()) == null) {
        Cloning.deep(item).setParent(target);
      }
    }
  }

  static void despawn(Instance player) {
    if (player.stored("Character") instanceof Instance character) {
      player.fire("CharacterRemoving", character);
      player.set("Character", null);
      character.destroy();
    }
  }
}
