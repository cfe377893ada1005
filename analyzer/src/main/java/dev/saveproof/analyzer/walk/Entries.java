package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a {@code for} loop finds in a table. */
final class Entries {

  private final Walker walker;
  private final List<Item> items = new ArrayList<>();

  private Entries(Walker walker) {
    this.walker = walker;
  }

  static List<Item> of(Walker walker, Value tables) {
    Entries entries = new Entries(walker);
    for (Atom atom : tables.truthy().atoms()) {
      if (atom instanceof Obj table && table.kind() == Obj.Kind.TABLE) {
        entries.addAll(table);
      } else {
        entries.add(Value.SOME, Value.UNKNOWN);
      }
    }
    return entries.items;
  }

  /** One item that stands for all of them. */
  static Item merged(List<Item> items) {
    Value key = Value.NONE;
    Value value = Value.NONE;
    for (Item item : items) {
      key = key.or(item.key());
      value = value.or(item.value());
    }
    return new Item(key, value);
  }

  private void add(Value key, Value value) {
    Value present = value.without(Atom.Basic.NIL).without(Atom.Basic.UNTOUCHED);
    if (!present.isNone()) {
      items.add(new Item(key.isNone() ? Value.SOME : key, present));
    }
  }

  private void addAll(Obj table) {
    Set<Object> keys = new LinkedHashSet<>(walker.memory.keys(table));
    Obj original = walker.memory.originalOf(table);
    boolean isKnownInFull = walker.memory.owns(original) && !walker.plan.skims();
    TableThing thing = isKnownInFull ? null : walker.world.thingOf(original);
    if (!isKnownInFull) {
      keys.addAll(original.recordedKeys());
    }
    if (thing != null && !addShared(table, thing, keys)) {
      return;
    }
    for (Object key : keys) {
      if (key == Obj.REST) {
        Value recorded = original.recorded(key);
        add(Value.SOME, walker.memory.get(table, key).or(recorded == null ? Value.NONE : recorded));
      } else if (key != Obj.METATABLE && !key.equals(Location.LISTS_PLAYER)) {
        add(keyValue(key, thing), walker.heap.raw(table, key));
      }
    }
  }

  /** Adds what any code puts under computed keys, and names to {@code keys}. False if too many. */
  private boolean addShared(Obj table, TableThing thing, Set<Object> keys) {
    List<FieldWrite> computed = List.copyOf(thing.writes(TableThing.ANY_KEY));
    if (computed.size() + thing.writtenKeys().size() > Statics.MAX_ENTRIES) {
      add(Value.SOME, Value.UNKNOWN);
      return false;
    }
    keys.addAll(thing.writtenKeys());
    keys.remove(TableThing.ANY_KEY);
    Statics statics = walker.world.statics;
    List<Item> anywhere = new ArrayList<>();
    for (FieldWrite write : computed) {
      Item item = new Item(statics.key(write), statics.written(write).marked(Marks.MEMORY));
      if (Heap.cellKey(item.key()) instanceof String slot && Patterns.namesPlayer(slot)) {
        keys.add(slot);
      } else if (Statics.isInitial(thing, write) && write.key() == null) {
        add(item.key(), item.value());
      } else {
        anywhere.add(item);
      }
    }
    // The plan may say what this player's entry is.
    boolean isTracked = walker.plan.isPristine(new Location(table, Patterns.USER_ID));
    if (isTracked
        || !walker.memory.get(table, Patterns.USER_ID).is(Atom.Basic.UNTOUCHED)
        || hasPlayerKey(table)) {
      keys.add(Patterns.USER_ID);
    } else {
      keys.remove(Patterns.USER_ID);
    }
    if (!isTracked && !walker.plan.isPristine(new Location(table, Location.LISTS_PLAYER))) {
      Item all = merged(anywhere);
      add(all.key(), all.value());
    }
    if (keys.isEmpty() && computed.isEmpty() && walker.plan.skims()) {
      add(Value.SOME, Value.UNKNOWN);
    }
    return true;
  }

  private boolean hasPlayerKey(Obj table) {
    return playerKey(walker.world.thingOf(table)) != null;
  }

  private @Nullable Value playerKey(@Nullable TableThing thing) {
    for (FieldWrite write :
        thing == null ? List.<FieldWrite>of() : List.copyOf(thing.writes(TableThing.ANY_KEY))) {
      Value key = walker.world.statics.key(write);
      if (Heap.cellKey(key).equals(Patterns.USER_ID)) {
        return key;
      }
    }
    return null;
  }

  private Value keyValue(Object key, @Nullable TableThing thing) {
    if (!key.equals(Patterns.USER_ID)) {
      return key instanceof Double number ? Value.of(number) : Value.of((String) key);
    }
    // The player and the id share a cell, so the code that fills it has to say which it is.
    Value written = playerKey(thing);
    return written == null ? walker.world.player.or(Value.of(Patterns.USER_ID)) : written;
  }
}
