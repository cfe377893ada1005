package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The properties, children, attributes and tags of instances. */
final class Instances {
  static final Value GUID =
      Value.of(Patterns.UNKNOWN + "-" + Patterns.UNKNOWN).marked(Marks.SERVER);

  private final Walker walker;

  Instances(Walker walker) {
    this.walker = walker;
  }

  /** Whatever has a {@code UserId}, it is the player's. */
  static @Nullable Value identity(String member) {
    return switch (member) {
      case "UserId", "userId", "PlayerId" -> Value.of(Patterns.USER_ID);
      default -> null;
    };
  }

  Value create(String className, Site site) {
    return Value.of(walker.memory.adopt(Obj.madeAt(Obj.Kind.MADE, site, className)));
  }

  /** {@code instance.name}; no value at all if there is certainly no such child. */
  Value member(Obj instance, String name) {
    Value identity = identity(name);
    if (identity != null) {
      return instance == walker.world.closeReason ? Value.NONE : identity;
    }
    if (instance.kind() == Obj.Kind.PLAYER) {
      if (name.equals("Name") || name.equals("DisplayName")) {
        return Value.of(Patterns.USER_NAME);
      }
      if (name.equals("User")) {
        return Value.of(instance.placeholder(name));
      }
      if (name.equals("Parent")) {
        return whilePresent(Value.of(walker.world.players));
      }
    }
    if (name.equals("Id") && instance.name().equals("User")) {
      return Value.of(Patterns.USER_ID);
    }
    if (name.equals("JobId")) {
      return GUID; // Empty only in Studio.
    }
    if (name.equals("PlaceId") || name.equals("GameId")) {
      return Value.SOME;
    }
    if (isProperty(name) || !walker.memory.get(instance, name).is(Atom.Basic.UNTOUCHED)) {
      return read(instance, name, () -> initialProperty(instance, name));
    }
    Value child = child(instance, name).without(Atom.Basic.NIL);
    // A placeholder may be a property too, and so false or nil.
    return child.single() instanceof Obj obj
            && obj.kind() == Obj.Kind.PLACEHOLDER
            && instance != walker.world.game
        ? child.or(Value.NIL).or(Value.FALSE)
        : child;
  }

  Value whilePresent(Value value) {
    if (walker.plan.hasPlayerLeft() || walker.plan.isServerEmpty()) {
      return Value.NIL;
    }
    return walker.plan.isPlayerPresent() ? value : value.or(Value.NIL);
  }

  private static boolean isProperty(String name) {
    return name.equals("Value") || name.equals("Name") || name.equals("Parent");
  }

  private Value initialProperty(Obj instance, String name) {
    Obj parent = instance.source();
    if (instance.kind() == Obj.Kind.PLACEHOLDER && name.equals("Name")) {
      return Value.of(instance.name());
    }
    if (name.equals("Parent") && parent != null) {
      return Value.of(parent).or(Value.NIL);
    }
    boolean isNew = walker.memory.owns(instance) && !walker.plan.skims();
    if (name.equals("Value")
        && ((isNew && instance.name().equals("BoolValue"))
            || walker.plan.isFlag(new Location(instance, name)))) {
      return Value.FALSE;
    }
    return Value.UNKNOWN;
  }

  private Value read(Obj instance, String key, Supplier<Value> untouched) {
    Value value = walker.memory.get(instance, key);
    if (value.has(Atom.Basic.UNTOUCHED) || walker.plan.skims()) {
      value = value.without(Atom.Basic.UNTOUCHED).or(untouched.get());
    }
    return walker.read(new Location(instance, key), value.marked(Marks.MEMORY));
  }

  private Value readOptional(Obj instance, String key, Value ifUnknown) {
    return read(
        instance,
        key,
        () -> walker.plan.isPristine(new Location(instance, key)) ? Value.NIL : ifUnknown);
  }

  /** The child of a name, which includes nil unless the walk made it. */
  Value child(Obj parent, String name) {
    if (parent == walker.world.players && !Patterns.isConstant(name)) {
      return whilePresent(walker.world.player);
    }
    return readOptional(
        parent, Location.childKey(name), Value.of(parent.placeholder(name)).or(Value.NIL));
  }

  Value children(Obj parent) {
    if (parent == walker.world.players) {
      return walker.plan.isServerEmpty() ? Value.NONE : walker.world.player;
    }
    Value children = Value.of(parent.placeholder(Patterns.UNKNOWN)).marked(Marks.MEMORY);
    for (Object key : walker.memory.keys(parent)) {
      if (Location.isChildKey(key)) {
        children =
            children.or(walker.memory.get(parent, key).truthy().without(Atom.Basic.UNTOUCHED));
      }
    }
    return children;
  }

  Value attribute(Obj instance, String name) {
    return readOptional(instance, Location.attributeKey(name), Value.UNKNOWN);
  }

  Value hasTag(Obj instance, String name) {
    Value tag = readOptional(instance, Location.tagKey(name), Value.UNKNOWN);
    return Operators.truth(tag.canBeTruthy(), tag.canBeFalsy()).marked(tag.marks());
  }

  void set(Obj instance, String property, Value value, Site site) {
    boolean moves = property.equals("Parent") || property.equals("Name");
    if (moves) {
      register(instance, Value.NIL, site);
    }
    walker.heap.put(instance, property, value, site, Patterns.isConstant(property));
    if (moves) {
      register(instance, Value.of(instance), site);
    }
  }

  /** Puts a value where the instance's parent keeps the child of its name. */
  private void register(Obj instance, Value value, Site site) {
    Value parents = walker.memory.get(instance, "Parent");
    String name = walker.memory.get(instance, "Name").pattern();
    if (instance.kind() == Obj.Kind.PLACEHOLDER) {
      parents =
          parents.is(Atom.Basic.UNTOUCHED)
              ? Value.of(Objects.requireNonNullElse(instance.source(), instance))
              : parents;
      name = name.equals(Patterns.UNKNOWN) ? instance.name() : name;
    }
    for (Atom atom : parents.atoms()) {
      if (atom instanceof Obj parent && parent.isInstance() && !name.contains(Patterns.UNKNOWN)) {
        walker.heap.put(parent, Location.childKey(name), value, site, true);
      }
    }
  }
}
