package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Memory;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;

/** Reads and writes of tables, and of whatever else can be indexed. */
final class Heap {
  static final int MAX_INHERITANCE = 6;

  private final Walker walker;

  Heap(Walker walker) {
    this.walker = walker;
  }

  /** The cell that a key names. All keys made from the player in one way share a cell. */
  static Object cellKey(Value key) {
    Atom only = key.single();
    if (only instanceof Atom.Text text && text.isConstant()) {
      return text.pattern();
    }
    if (only instanceof Atom.Num num) {
      return num.value();
    }
    String pattern = key.pattern();
    if (Patterns.namesPlayer(pattern)) {
      return pattern.replace(Patterns.USER_NAME, Patterns.USER_ID);
    }
    return Patterns.isConstant(pattern) && key.has(Atom.Text.class) ? pattern : Obj.REST;
  }

  /** Throws if the base is certainly nil, which a skimming walk cannot be sure of. */
  boolean canIndex(Value base) {
    if (!base.canBeTruthy() && !walker.plan.skims()) {
      walker.threads.raise(Value.SOME);
    }
    return walker.isAlive;
  }

  Value read(Value base, Value key) {
    if (!canIndex(base)) {
      return Value.NONE;
    }
    Value result = lookUp(base, key);
    if ((result.isVague() || result.has(Atom.Basic.NIL))
        && base.truthy().single() instanceof Obj table) {
      result = throughIndexFunction(table, key, result);
    }
    // An instance that is certainly not there is an error to name.
    if (result.isNone() && base.canBeTruthy() && !walker.plan.skims()) {
      walker.threads.raise(Value.SOME);
    }
    result =
        (result.isNone() ? Value.UNKNOWN : result)
            .marked(base.marks() | (key.marks() & Marks.LOOPS));
    return walker.isAlive ? walker.plan.onIndex(base, key, result) : result;
  }

  /** What a read gives if the table's {@code __index} is a function; otherwise the plain answer. */
  private Value throughIndexFunction(Obj table, Value key, Value plain) {
    Value metatables = metatable(table);
    Value handlers =
        metatables.single() instanceof Obj meta
            ? raw(meta, "__index")
            : metatables.isNone() && !walker.memory.owns(table)
                ? walker.world.statics.indexFunction(table)
                : Value.NONE;
    if (!(handlers.single() instanceof Atom.Closure handler)) {
      return plain;
    }
    Value own = raw(table, cellKey(key)).without(Atom.Basic.FALSE);
    return !own.has(Atom.Basic.NIL)
        ? plain
        : walker
            .branch(
                own,
                () -> Values.of(own.truthy()),
                () ->
                    walker.invoker.invoke(
                        handler.function().site(),
                        Value.of(handler),
                        Values.of(Value.of(table), key)))
            .first();
  }

  /** No value at all for an instance that is certainly not there. */
  Value lookUp(Value base, Value key) {
    Value result = Value.NONE;
    for (Atom atom : base.truthy().atomArray()) {
      result = result.or(read(atom, key));
    }
    return result;
  }

  private Value read(Atom base, Value key) {
    if (base instanceof Obj obj && obj.kind() == Obj.Kind.TABLE) {
      return inherited(obj, cellKey(key), 0);
    }
    String name = key.pattern();
    if (base instanceof Obj obj && obj.isInstance()) {
      return walker.instances.member(obj, name);
    }
    if (base instanceof Atom.Named named && named.thing() instanceof Thing.Standard library) {
      return Builtin.isLibrary(library.name())
              || (Builtin.isEnumGroup(library.name()) && Patterns.isConstant(name))
          ? walker.world.provided(library.name() + "." + name)
          : Value.SOME;
    }
    Value identity = Instances.identity(name);
    if (identity != null) {
      return identity;
    }
    if (base instanceof Atom.Named named && named.thing() instanceof Thing.External external) {
      return Value.of(
              new Atom.Named(new Thing.External(external.library(), external.module(), name)))
          .or(Value.NIL);
    }
    return Requests.isStoreLike(base) ? Requests.methodsNamed(key) : Value.UNKNOWN;
  }

  private Value inherited(Obj table, Object key, int depth) {
    Value own = raw(table, key);
    Value metatables = own.has(Atom.Basic.NIL) ? metatable(table) : Value.NONE;
    if (!metatables.canBeTruthy() || key == Obj.REST || depth > MAX_INHERITANCE) {
      return own;
    }
    Value result = own.without(Atom.Basic.NIL);
    for (Atom metatable : metatables.atomArray()) {
      Value parents = metatable instanceof Obj meta ? raw(meta, "__index") : Value.SOME;
      for (Atom parent : parents.atomArray()) {
        result =
            result.or(
                parent instanceof Obj obj
                    ? fromClass(obj, key, depth)
                    : parent == Atom.Basic.NIL ? Value.NIL : Value.UNKNOWN);
      }
    }
    return result;
  }

  /** A class lacks what nobody gives it: the field is the object's own, and not set yet. */
  private Value fromClass(Obj parent, Object key, int depth) {
    TableThing thing = walker.memory.owns(parent) ? null : walker.world.thingOf(parent);
    if (thing != null && key instanceof String name) {
      Value initial = walker.world.statics.initial(parent, key);
      if (!initial.is(Atom.Basic.NIL)
          || walker.world.flow.things(thing, name).isEmpty()
          || !thing.writes(name).isEmpty()) {
        return initial;
      }
    }
    return inherited(parent, key, depth + 1);
  }

  private Value metatable(Obj table) {
    Value set = walker.memory.get(table, Obj.METATABLE).without(Atom.Basic.UNTOUCHED);
    Value recorded = table.recorded(Obj.METATABLE);
    return set.isNone() && recorded != null ? recorded : set;
  }

  /** An entry of a table, without its metatable. */
  Value raw(Obj table, Object key) {
    Memory memory = walker.memory;
    Value value = memory.get(table, key);
    if (key == Obj.REST) {
      value = value.or(Value.UNTOUCHED);
      for (Object other : memory.keys(table)) {
        value = other == Obj.METATABLE ? value : value.or(memory.get(table, other));
      }
    }
    Location location = new Location(table, key);
    if (value.has(Atom.Basic.UNTOUCHED)) {
      value =
          value
              .or(memory.get(table, Obj.REST))
              .without(Atom.Basic.UNTOUCHED)
              .or(untouched(table, location));
    } else if (walker.mayHaveSkipped(table) && !value.has(Atom.Closure.class)) {
      value =
          value.or(
              walker.world.statics.field(table, key)); // A skipped statement may have changed it.
    }
    return walker.read(location, memory.owns(table) ? value : value.marked(Marks.MEMORY));
  }

  private Value untouched(Obj table, Location location) {
    Statics statics = walker.world.statics;
    Object key = location.key();
    if (walker.mayHaveSkipped(table)) {
      return statics.field(table, key).marked(Marks.MEMORY);
    }
    Obj original = walker.memory.originalOf(table);
    if (walker.memory.owns(original)) {
      return Value.NIL;
    }
    // A copy of a template starts as the template does; a copy of the players' entries holds them.
    boolean isCopy =
        original != table
            && key != Obj.REST
            && !(key instanceof String slot && Patterns.namesPlayer(slot));
    return isCopy || walker.plan.isPristine(location)
        ? statics.initial(original, key)
        : statics.field(original, key);
  }

  void write(Value base, Value key, Value value, Site site) {
    if (!canIndex(base)) {
      return;
    }
    walker.plan.onAssign(site, base, key, value);
    noteFilled(base, !value.has(Atom.Basic.NIL));
    if (base.hasMark(Marks.STORED)) {
      walker.spilled |= walker.memory.deepMarks(value);
    }
    int objects = 0;
    for (Atom atom : base.atomArray()) {
      // Several tables from before this walk are mostly one, that could not be told apart.
      objects += atom instanceof Obj obj && walker.memory.owns(obj) ? 1 : 0;
    }
    for (Atom atom : base.atomArray()) {
      if (atom instanceof Obj obj && obj.isInstance()) {
        walker.instances.set(obj, key.pattern(), value, site);
      } else if (atom instanceof Obj obj) {
        put(obj, cellKey(key), value, site, objects <= 1);
      }
    }
    if (base.isVague() && !base.hasMark(Marks.STORED | Marks.LOADED)) {
      walker.plan.onEscape(Values.of(value));
    }
  }

  /** Replaces a cell's value if it is certainly the one written, and adds to it otherwise. */
  void put(Obj obj, Object key, Value value, Site site, boolean isCertain) {
    if (walker.isAlive) {
      Memory memory = walker.memory;
      memory.set(obj, key, isCertain && key != Obj.REST ? value : value.or(memory.get(obj, key)));
      walker.plan.onWrite(
          new Location(obj, key), value, site, obj.isInstance() || !memory.owns(obj), walker.guard);
    }
  }

  /** A table that the engine or a builtin makes, with entries under unknown keys. */
  Value list(Site site, Value elements) {
    Obj list = walker.memory.adopt(Obj.madeAt(Obj.Kind.TABLE, site, ""));
    walker.memory.set(list, Obj.REST, elements);
    return Value.of(list);
  }

  Value copy(Value originals) {
    Value copies = Value.NONE.marked(originals.marks());
    for (Atom atom : originals.truthy().atomArray()) {
      if (atom instanceof Obj original && original.kind() == Obj.Kind.TABLE) {
        Obj copy = walker.memory.adopt(original.copy());
        for (Object key : walker.memory.keys(original)) {
          walker.memory.set(copy, key, walker.memory.get(original, key));
        }
        copies = copies.or(Value.of(copy));
      } else {
        copies = copies.or(Value.SOME);
      }
    }
    return copies.isNone() ? Value.SOME : copies;
  }

  /** After a failure it can matter that a table, such as a list of errors, is no longer empty. */
  void noteFilled(Value tables, boolean isFilled) {
    if (walker.hasFailed()
        && tables.single() instanceof Obj table
        && table.kind() == Obj.Kind.TABLE) {
      walker.note(table, Value.of(isFilled));
    }
  }

  boolean isFilled(Value tables) {
    return walker.failures > 0
        && tables.single() instanceof Obj table
        && walker.noted(table).is(Atom.Basic.TRUE);
  }

  /** Whether a table is empty for good: everyone has left, or no code adds to this default. */
  boolean staysEmpty(Value value) {
    if (walker.plan.isPlayerAlone()) {
      return value.single() instanceof Obj && Entries.of(walker, value).isEmpty();
    }
    if (!value.hasMark(Marks.DEFAULTED)
        || !(value.single() instanceof Obj table)
        || !walker.memory.keys(table).isEmpty()) {
      return false;
    }
    TableThing thing = walker.world.thingOf(table);
    return thing != null && thing.writtenKeys().isEmpty();
  }
}
