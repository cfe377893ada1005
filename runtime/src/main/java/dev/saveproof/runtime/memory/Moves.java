package dev.saveproof.runtime.memory;

import static java.util.Objects.requireNonNull;

import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Signal;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.save.Words;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Slot;
import dev.saveproof.runtime.vm.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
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

  private static final int MAX_OF_CLIENTS = 200;
  private static final int MAX_WORDS = 4;
  private static final int HANDLER_BYTES = 600;
  private static final Pattern COMPARED = Pattern.compile("[=~]=\\s*[\"'](\\w+)[\"']");
  private static final Set<String> TYPES =
      Words.vocabulary("string number table boolean function Instance");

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
            && closure.isOwnCode()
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
          .computeIfAbsent(
              new Move(closure.location(), name, trigger, null), unused -> new ArrayList<>())
          .add(new Found(closure, home, node == null ? null : node.owner));
    }
  }

  private static boolean isChanging(String name) {
    List<String> words = Words.of(name);
    return !words.isEmpty() && CHANGING.contains(words.get(0));
  }

  /** Each function with numbers for arguments, and then the handlers with words that they know. */
  public List<Move> all() {
    List<Move> moves = new ArrayList<>(found.keySet());
    found.forEach(
        (move, closures) -> {
          Closure closure = closures.get(0).closure;
          if (closures.get(0).home == null && Guesses.takesWord(move, closure)) {
            wordsKnownTo(closure)
                .forEach(
                    word ->
                        moves.add(new Move(move.declaredAt(), move.name(), move.trigger(), word)));
          }
        });
    return moves;
  }

  /** The moves that a player's own client can cause. */
  public List<Move> ofClients() {
    return all().stream()
        .filter(move -> move.trigger() == Move.Trigger.PLAYER)
        .limit(MAX_OF_CLIENTS)
        .toList();
  }

  /** What a handler compares its arguments with, or looks them up in. */
  private List<String> wordsKnownTo(Closure handler) {
    Set<String> words = new LinkedHashSet<>();
    SourceFile file = handler.location().program().file();
    if (file != null) {
      int start = file.startOfLine(handler.location().line());
      String text = file.text(start, Math.min(start + HANDLER_BYTES, file.bytes().length));
      COMPARED
          .matcher(text)
          .results()
          .map(match -> match.group(1))
          .filter(word -> !TYPES.contains(word))
          .limit(MAX_WORDS / 2)
          .forEach(words::add);
    }
    for (Slot upvalue : requireNonNull(memory.heap().nodeOf(handler)).slots) {
      if (upvalue.kind() == Slot.Kind.UPVALUE
          && upvalue.get() instanceof Table table
          && table.next(0) != 0) {
        int first = table.next(0);
        if (table.keyAt(first) instanceof String key
            && !(table.valueAt(first) instanceof LuauFunction)
            && User.namedBy(key) == null) {
          words.add(key);
        }
      }
    }
    return words.stream().filter(word -> !Words.hasAny(word, HARMFUL)).limit(MAX_WORDS).toList();
  }

  /**
   * Calls a move for a player, with arguments guessed from its parameters' names.
   *
   * @param aim the spot that it should change, if one is known
   */
  public void make(Move move, Instance player, @Nullable Spot aim) {
    make(move, player, aim, memory.server().scheduler()::spawnQuietly);
  }

  /** The same, but an error that ends the call is written down. */
  public void makeAloud(Move move, Instance player) {
    make(move, player, null, memory.server().scheduler()::spawn);
  }

  private void make(
      Move move,
      Instance player,
      @Nullable Spot aim,
      BiConsumer<Object, @Nullable Object[]> spawn) {
    User user = player.state(User.class);
    List<Found> closures =
        found.getOrDefault(
            new Move(move.declaredAt(), move.name(), move.trigger(), null), List.of());
    closures.stream()
        .filter(each -> each.owner != null && each.owner.user().equals(user))
        .findFirst()
        .or(() -> closures.stream().findFirst())
        .ifPresent(
            chosen -> {
              Server server = memory.server();
              @Nullable Object[] arguments =
                  Guesses.arguments(
                      move, chosen.closure, player, memory.receiver(chosen.home, user), aim);
              server.perform(() -> spawn.accept(chosen.closure, arguments));
            });
  }
}
