package dev.saveproof.runtime.memory;

import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Signal;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.save.Words;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.Slot;
import dev.saveproof.runtime.vm.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the functions on a server through which a player's data might change. */
public final class Moves {
  private static final Set<String> CHANGING =
      Words.vocabulary(
          "add give grant award increment increase earn reward gain credit collect change modify adjust update set mark touch");
  private static final Set<String> HARMFUL =
      Words.vocabulary(
          "ban kick reset wipe delete remove clear admin teleport shutdown erase cleanup unload release leave rebirth prestige");

  private static final Map<String, Move.Trigger> EVENTS =
      new TreeMap<>(
          Map.of(
              "OnServerEvent", Move.Trigger.PLAYER,
              "Triggered", Move.Trigger.PLAYER,
              "MouseClick", Move.Trigger.PLAYER,
              "Touched", Move.Trigger.TOUCH,
              "Event", Move.Trigger.SCRIPT));

  /** One closure of a move, with the table that has it as a field, if any. */
  private record Found(Closure closure, @Nullable Table home, @Nullable Owner owner) {}

  private final Memory memory;
  private final Map<Move, List<Found>> found = new LinkedHashMap<>();

  public Moves(Memory memory) {
    this.memory = memory;
    for (Heap.Node node : memory.heap().nodes()) {
      if (node.object instanceof Instance instance) {
        addHandlers(instance);
      }
      for (Slot slot : node.slots) {
        if (slot.key() instanceof String name
            && slot.get() instanceof Closure closure
            && isOwnCode(closure)
            && isChanging(name)) {
          add(closure, name, Move.Trigger.SCRIPT, slot.table());
        }
      }
    }
  }

  private void addHandlers(Instance instance) {
    EVENTS.forEach(
        (event, trigger) -> {
          Signal signal = instance.connected(event);
          if (signal != null) {
            signal.handlers().forEach(handler -> add(handler, instance.name(), trigger, null));
          }
        });
    add(instance.stored("OnServerInvoke"), instance.name(), Move.Trigger.PLAYER, null);
    add(instance.stored("OnInvoke"), instance.name(), Move.Trigger.SCRIPT, null);
  }

  private void add(
      @Nullable Object function, String name, Move.Trigger trigger, @Nullable Table home) {
    if (function instanceof Closure closure
        && User.namedBy(name) == null
        && !Words.hasAny(name, HARMFUL)) {
      Heap.Node node = memory.heap().nodeOf(closure);
      found
          .computeIfAbsent(new Move(closure.location(), name, trigger), unused -> new ArrayList<>())
          .add(new Found(closure, home, node == null ? null : node.owner));
    }
  }

  private static boolean isOwnCode(Closure closure) {
    SourceFile file = closure.location().program().file();
    return file != null && file.ownership() == SourceFile.Ownership.OWN;
  }

  private static boolean isChanging(String name) {
    List<String> words = Words.of(name);
    return !words.isEmpty() && CHANGING.contains(words.get(0));
  }

  public List<Move> all() {
    return List.copyOf(found.keySet());
  }

  /**
   * Calls a move for a player, with arguments guessed from its parameters' names.
   *
   * @param aim the spot that it should change, if one is known
   */
  public void make(Move move, Instance player, @Nullable Spot aim) {
    User user = player.state(User.class);
    List<Found> closures = found.getOrDefault(move, List.of());
    closures.stream()
        .filter(each -> each.owner != null && each.owner.user().equals(user))
        .findFirst()
        .or(() -> closures.stream().findFirst())
        .ifPresent(
            chosen -> {
              Server server = memory.server();
              @Nullable Object[] arguments =
                  Guesses.arguments(move, chosen.closure, player, receiver(chosen.home, user), aim);
              server.perform(() -> server.scheduler().spawnQuietly(chosen.closure, arguments));
            });
  }

  /** What a method's {@code self} is: the player's object of that class, or else the table. */
  private @Nullable Table receiver(@Nullable Table home, User user) {
    for (Heap.Node node : home == null ? List.<Heap.Node>of() : memory.heap().nodes()) {
      if (node.owner != null
          && node.object instanceof Table object
          && node.owner.user().equals(user)) {
        Table metatable = object.metatable();
        if (metatable != null && metatable.get("__index") == home) {
          return object;
        }
      }
    }
    return home;
  }
}
