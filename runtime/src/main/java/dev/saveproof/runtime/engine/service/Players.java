package dev.saveproof.runtime.engine.service;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Stacks;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.datatype.EnumType;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.vm.Location;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The players on one server. */
public final class Players {
  private static final double SPAWN_SECONDS = 1;
  private static final double KICK_SECONDS = 0.1;

  private final Server server;
  private final Map<User, Instance> present = new LinkedHashMap<>();
  private final Set<Instance> leaving = new HashSet<>();

  public Players(Server server) {
    this.server = server;
  }

  private Instance service() {
    return server.dataModel().service("Players");
  }

  public int count() {
    return present.size();
  }

  /** In the order in which they joined. */
  public List<Instance> all() {
    return List.copyOf(present.values());
  }

  public @Nullable Instance of(User user) {
    return server.isStopped() ? null : present.get(user);
  }

  /** Whether a user is here, and not on their way out. */
  public boolean isHere(User user) {
    Instance player = of(user);
    return player != null && !leaving.contains(player);
  }

  /** Lets a user in, and returns their Player. */
  public Instance join(User user) {
    Instance player =
        Instance.ofEngine(server, "Player", user.name())
            .withState(user)
            .with("UserId", user.id())
            .with("DisplayName", user.name())
            .with("Character", null);
    server.perform(
        () -> {
          note(user, "joins", List.of());
          server.stores().settleBudgets();
          present.put(user, player);
          for (String part : List.of("Backpack", "PlayerGui", "StarterGear")) {
            Instance.ofEngine(server, part, part).setParent(player);
          }
          player.setParent(service());
          service().fire("PlayerAdded", player);
        });
    server.after(
        SPAWN_SECONDS,
        () -> {
          if (!Boolean.FALSE.equals(service().stored("CharacterAutoLoads"))) {
            Characters.spawn(player);
          }
          server.world().receipts().deliverOpen(server, user);
        });
    return player;
  }

  /** The user leaves, if they are here. */
  public void leave(User user) {
    Instance player = present.get(user);
    if (player != null) {
      server.perform(() -> remove(player, "Unknown"));
    }
  }

  void kick(Instance player) {
    if (isPresent(player)) {
      note(player.state(User.class), "is kicked", Stacks.current(server.vm()));
      if (server.world().varies(Variant.KICK_AT_ONCE)) {
        remove(player, "CreatorKick");
      } else {
        server.after(KICK_SECONDS, () -> remove(player, "CreatorKick"));
      }
    }
  }

  boolean isPresent(Instance player) {
    return player.equals(present.get(player.state(User.class))) && !leaving.contains(player);
  }

  private void remove(Instance player, String reason) {
    if (!isPresent(player)) {
      return;
    }
    User user = player.state(User.class);
    leaving.add(player);
    note(user, "leaves", List.of());
    service().fire("PlayerRemoving", player, EnumType.item("PlayerExitReason", reason));
    Characters.despawn(player);
    server.stores().settleBudgets();
    present.remove(user);
    leaving.remove(player);
    player.setParent(null);
    // Deferred handlers get their first turn before the children vanish.
    server.after(
        0,
        () -> {
          if (server.world().varies(Variant.LEAVER_DESTROYED)) {
            player.destroy();
          }
        });
  }

  private void note(User user, String what, List<Location> stack) {
    server.world().journal().note(server, Journal.Topic.PLAYER, user, "the player " + what, stack);
  }

  public void references(Consumer<@Nullable Object> out) {
    present.values().forEach(out);
  }
}
