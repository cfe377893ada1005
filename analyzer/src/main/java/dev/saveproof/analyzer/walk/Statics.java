package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Frame;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a variable or a field can hold at any time, for walks that have not written it themselves:
 * everything that is assigned to it anywhere, each worked out once.
 */
public final class Statics {
  /** Tables with more entries are not looked into entry by entry. */
  static final int MAX_ENTRIES = 64;

  private static final int MAX_NESTING = 100;

  private final World world;
  private final Map<Variable, Value> variables = new HashMap<>();
  private final Map<Site, Values> expressions = new HashMap<>();
  private final Map<TableThing, Map<String, Value>> fields = new HashMap<>();
  private final Map<Obj, Value> indexFunctions = new HashMap<>();
  private int nesting;

  Statics(World world) {
    this.world = world;
  }

  /** Evaluates an expression by itself, with no effects. */
  Values evaluate(Expr expr, Frame frame) {
    if (nesting >= MAX_NESTING) {
      return Values.unknown(0);
    }
    nesting++;
    Values values = Walker.evaluate(world, expr, frame);
    nesting--;
    return values;
  }

  private Values values(Unit unit, Expr expr) {
    Site site = new Site(unit, expr);
    Values known = expressions.get(site);
    if (known == null) {
      expressions.put(site, Values.unknown(0)); // The answer for one that depends on itself.
      known = evaluate(expr, world.frame(world.flow.owner(site)));
      expressions.put(site, known);
    }
    return known;
  }

  public Value value(Unit unit, Expr expr) {
    return values(unit, expr).first();
  }

  Value store(Thing.Store store) {
    Site opening = store.opening();
    Value opened = opening == null ? Value.NONE : value(opening.unit(), (Expr) opening.node());
    Value stores = Value.NONE;
    for (Atom atom : opened.atoms()) {
      stores = atom instanceof Atom.Store ? stores.or(Value.of(atom)) : stores;
    }
    return stores.isNone() ? Value.of(unknownStore(opening)) : stores;
  }

  static Atom.Store unknownStore(@Nullable Site opening) {
    return new Atom.Store(new Address(opening, false, Patterns.UNKNOWN, Patterns.UNKNOWN, ""));
  }

  Value variable(Unit unit, Variable variable) {
    Value value = variables.get(variable);
    if (value == null) {
      value =
          variable.isGlobal() && !unit.outline().isTopLevel(variable.writes().get(0).statement())
              ? Value.NIL
              : Value.NONE;
      for (Write write : variable.writes()) {
        value = value.or(written(unit, variable, write));
      }
      variables.put(variable, value);
    }
    return value;
  }

  /** What a variable holds before any function has assigned it. */
  Value initial(Unit unit, Variable variable) {
    Value value = Value.NONE;
    for (Write write : variable.writes()) {
      if (write.statement().id() == variable.owner().id()
          || unit.outline().owner(write.statement()).id() == variable.owner().id()) {
        value = value.or(written(unit, variable, write));
      }
    }
    return value.isNone() ? Value.NIL : value;
  }

  public Value written(Unit unit, Variable variable, Write write) {
    Expr expr = write.value();
    if (expr != null) {
      return values(unit, expr).get(write.position());
    }
    Node statement = write.statement();
    if (statement instanceof Expr.Function || statement instanceof Stat.GenericFor) {
      return passedIn(unit, variable);
    }
    return statement instanceof Stat.Declare || statement instanceof Stat.Assign
        ? Value.NIL
        : Value.SOME;
  }

  /** A parameter or a loop's variable, from any caller. */
  Value passedIn(Unit unit, Variable variable) {
    Value hinted = hinted(variable);
    if (hinted != null) {
      return hinted;
    }
    Value known = world.valueOf(world.flow.things(unit, variable));
    return variable.name().equals("self") && !known.isNone() ? known : known.or(Value.UNKNOWN);
  }

  /** What a variable's name or type says it is, where nothing else does. */
  @Nullable Value hinted(Variable variable) {
    String name = variable.name().toLowerCase(Locale.ROOT);
    if (name.equals("player") || name.equals("plr") || "Player".equals(variable.typeName())) {
      return world.player;
    }
    return name.equals("userid") || name.equals("playerid") || name.equals("uid")
        ? Value.of(Patterns.USER_ID)
        : null;
  }

  public Value written(FieldWrite write) {
    Expr value = write.value();
    return value == null ? Value.UNKNOWN : value(write.site().unit(), value);
  }

  Value key(FieldWrite write) {
    Expr key = write.key();
    return key == null ? Value.SOME : value(write.site().unit(), key).truthy();
  }

  /** What a table can hold under a key, apart from what the current walk has put there. */
  Value field(Obj table, Object key) {
    TableThing thing = world.thingOf(table);
    Value recorded = table.recorded(key);
    if (thing == null) {
      return recorded == null ? Value.UNKNOWN : recorded;
    }
    String name =
        key instanceof String text && Patterns.isConstant(text)
            ? text
            : key == Obj.REST ? Patterns.UNKNOWN : TableThing.ANY_KEY;
    boolean isNamed = Patterns.isConstant(name);
    if (recorded != null && isNamed && thing.writes(name).size() <= 1) {
      return recorded;
    }
    Map<String, Value> known = fields.computeIfAbsent(thing, unused -> new HashMap<>());
    Value value = known.get(name);
    if (value == null) {
      value = isNamed ? named(thing, name) : computed(thing, key == Obj.REST);
      known.put(name, value);
    }
    return recorded == null || !isNamed ? value : recorded.or(value);
  }

  private Value named(TableThing table, String name) {
    List<FieldWrite> writes = List.copyOf(table.writes(name));
    Value value = Value.NONE;
    boolean isAlwaysSet = false;
    for (FieldWrite write : writes) {
      value = value.or(written(write));
      isAlwaysSet |= isInitial(table, write);
    }
    if (isAlwaysSet) {
      return value;
    }
    Value inherited = inherited(table, name);
    if (writes.isEmpty()) {
      return inherited.isNone() || !table.writes(TableThing.ANY_KEY).isEmpty()
          ? inherited.or(Value.UNKNOWN)
          : inherited;
    }
    return value.or(inherited.has(Atom.Closure.class) ? inherited : Value.NIL);
  }

  /** What a table holds under a key before any function has written to it. */
  Value initial(Obj table, Object key) {
    Value recorded = table.recorded(key);
    TableThing thing = world.thingOf(table);
    if (recorded != null || thing == null || !(key instanceof String name)) {
      return recorded == null ? Value.NIL : recorded;
    }
    Value value = Value.NONE;
    for (FieldWrite write : List.copyOf(thing.writes(name))) {
      value = isInitial(thing, write) ? value.or(written(write)) : value;
    }
    return value.isNone() ? Value.NIL : value;
  }

  /** The function that is a table's only {@code __index}, if it has one. */
  Value indexFunction(Obj table) {
    Value known = indexFunctions.get(table);
    if (known == null) {
      TableThing thing = world.thingOf(table);
      List<Thing> parents = thing == null ? List.of() : world.flow.parents(thing);
      known =
          parents.size() == 1 && parents.get(0) instanceof FunctionThing
              ? world.valueOf(parents)
              : Value.NONE;
      indexFunctions.put(table, known);
    }
    return known;
  }

  /** Whether a write is part of the constructor, or of a script's own top level. */
  static boolean isInitial(TableThing table, FieldWrite write) {
    Site constructor = table.site();
    Outline outline = write.site().unit().outline();
    Node parent = outline.parent(write.site().node());
    return (constructor != null
            && parent != null
            && constructor.equals(new Site(write.site().unit(), parent)))
        || outline.isTopLevel(write.site().node());
  }

  private Value computed(TableThing table, boolean canBeAnyName) {
    List<FieldWrite> writes = new ArrayList<>(table.writes(TableThing.ANY_KEY));
    if (canBeAnyName) {
      for (String name : table.writtenKeys()) {
        writes.addAll(name.equals(TableThing.ANY_KEY) ? List.of() : table.writes(name));
      }
    }
    if (writes.isEmpty() || writes.size() > MAX_ENTRIES) {
      return Value.UNKNOWN;
    }
    Value value = Value.NIL;
    for (FieldWrite write : writes) {
      value = value.or(written(write));
    }
    return value;
  }

  /**
   * The flow analysis gives a method from every class above a table; the nearest one hides the
   * rest.
   */
  private Value inherited(TableThing table, String name) {
    TableThing holder = table;
    for (int depth = 0;
        depth < Heap.MAX_INHERITANCE && holder.writes(TableThing.ANY_KEY).isEmpty();
        depth++) {
      List<Thing> parents = world.flow.parents(holder);
      if (parents.size() != 1 || !(parents.get(0) instanceof TableThing parent)) {
        break;
      }
      if (parent.writes(name).size() == 1 && isInitial(parent, parent.writes(name).get(0))) {
        return written(parent.writes(name).get(0));
      }
      holder = parent;
    }
    return world.valueOf(world.flow.things(table, name));
  }
}
