package dev.saveproof.runtime.memory;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.vm.Slot;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one server has in memory at one moment. Take a new one once its scripts have run. */
public final class Memory {
  private static final Pattern DIGITS = Pattern.compile("0|[1-9]\\d{0,14}");

  private final Server server;
  private final Heap heap;

  /** The objects of each class. */
  private @Nullable IdentityHashMap<Table, List<Heap.Node>> objects;

  public Memory(Server server) {
    this.server = server;
    this.heap = new Heap(server.vm());
  }

  Server server() {
    return server;
  }

  Heap heap() {
    return heap;
  }

  /** The numbers and flags whose names pass a test. A name that stands for a player is "*". */
  public List<Spot> spots(Predicate<String> isWanted) {
    List<Spot> spots = new ArrayList<>();
    for (Heap.Node node : heap.nodes()) {
      if (node.object instanceof Instance instance) {
        addSpotsOf(instance, node, isWanted, spots);
      }
      for (Slot slot : node.slots) {
        if (slot.kind() != Slot.Kind.REFERENCE && isPlain(slot.get())) {
          Owner named = Owner.namedBy(slot.key());
          String name = named != null ? "*" : nameOf(slot);
          if (isWanted.test(name)) {
            Spot.Kind kind = slot.kind() == Slot.Kind.FIELD ? Spot.Kind.FIELD : Spot.Kind.VARIABLE;
            spots.add(
                spot(kind, name, node, named != null ? named : node.owner, slot::get, slot::set));
          }
        }
      }
    }
    return spots;
  }

  /**
   * The fields of the tables that are filed under a user or name them, and of the tables in those.
   */
  public List<Slot> fieldsOf(User user) {
    Set<Heap.Node> seen =
        heap.nodes().stream()
            .filter(
                node ->
                    node.object instanceof Table
                        && node.isNamed
                        && node.owner != null
                        && node.owner.user().equals(user))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    Deque<Heap.Node> pending = new ArrayDeque<>(seen);
    List<Slot> fields = new ArrayList<>();
    while (!pending.isEmpty()) {
      for (Slot slot : pending.remove().slots) {
        if (slot.kind() == Slot.Kind.FIELD) {
          fields.add(slot);
          Heap.Node inner = slot.get() instanceof Table table ? heap.nodeOf(table) : null;
          if (inner != null && seen.add(inner)) {
            pending.add(inner);
          }
        }
      }
    }
    return fields;
  }

  /**
   * What a method's {@code self} is: the player's object of that class, or else one that is
   * nobody's, or else the table.
   */
  @Nullable Table receiver(@Nullable Table home, User user) {
    if (objects == null) {
      objects = new IdentityHashMap<>();
      for (Heap.Node node : heap.nodes()) {
        if (node.object instanceof Table object
            && object.metatable() != null
            && object.metatable().get("__index") instanceof Table type) {
          objects.computeIfAbsent(type, unused -> new ArrayList<>()).add(node);
        }
      }
    }
    List<Heap.Node> all = objects.getOrDefault(home, List.of());
    return Stream.concat(
            all.stream().filter(node -> node.owner != null && node.owner.user().equals(user)),
            all.stream().filter(node -> node.owner == null))
        .map(node -> (Table) node.object)
        .findFirst()
        .orElse(home);
  }

  private static void addSpotsOf(
      Instance instance, Heap.Node node, Predicate<String> isWanted, List<Spot> spots) {
    String name = User.namedBy(instance.name()) != null ? "*" : instance.name();
    Supplier<@Nullable Object> value = () -> instance.index(instance.server().vm(), "Value");
    if (instance.holdsValue() && isWanted.test(name) && isPlain(value.get())) {
      spots.add(
          spot(
              Spot.Kind.VALUE,
              name,
              node,
              node.owner,
              value,
              changed -> instance.set("Value", changed)));
    }
    instance
        .attributes()
        .forEach(
            (attribute, held) -> {
              if (isPlain(held) && isWanted.test(attribute)) {
                spots.add(
                    spot(
                        Spot.Kind.ATTRIBUTE,
                        attribute,
                        node,
                        node.owner,
                        () -> instance.attributes().get(attribute),
                        changed -> instance.setAttribute(attribute, changed)));
              }
            });
  }

  private static Spot spot(
      Spot.Kind kind,
      String name,
      Heap.Node node,
      @Nullable Owner owner,
      Supplier<@Nullable Object> getter,
      Consumer<Object> setter) {
    return new Spot(
        new Spot.Signature(kind, name, owner != null),
        node.object,
        owner,
        node.isOnStack,
        () -> asPlain(getter.get()),
        value ->
            setter.accept(
                getter.get() instanceof String && value instanceof Double number
                    ? Long.toString(number.longValue())
                    : value));
  }

  private static boolean isPlain(@Nullable Object value) {
    Object plain = asPlain(value);
    return plain instanceof Double || plain instanceof Boolean;
  }

  /** Games with very large counts keep them as digits in a string. */
  private static @Nullable Object asPlain(@Nullable Object value) {
    return value instanceof String text && isDigits(text)
        ? (Object) Double.parseDouble(text)
        : value;
  }

  /** Every string of a server passes here, and its first character rules out nearly all. */
  private static boolean isDigits(String text) {
    return !text.isEmpty() && Character.isDigit(text.charAt(0)) && DIGITS.matcher(text).matches();
  }

  static String nameOf(Slot slot) {
    String name = Values.toStringOrNull(slot.key());
    return name == null ? "" : name;
  }
}
