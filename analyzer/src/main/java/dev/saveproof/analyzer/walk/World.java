package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.Flow;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Frame;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.game.GameNode;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What all walks of one game share: its code, and the objects that exist before any of them. */
public final class World {
  final Flow flow;
  final Relevance relevance;
  final Statics statics;
  final Summaries summaries = new Summaries();
  final Obj game = Obj.named(Obj.Kind.PLACEHOLDER, "game");
  final Obj players = game.placeholder("Players");
  final Value player = Value.of(Obj.named(Obj.Kind.PLAYER, "player"));

  /** The steps of all walks so far. */
  long work;

  private @Nullable Site firstGivenUp;
  private int givenUp;

  /** Each call that a walk has left out for reaching a bound, in order. */
  final List<Site> cuts = new ArrayList<>();

  final Obj closeReason = Obj.named(Obj.Kind.PLACEHOLDER, "CloseReason");
  private final Obj sharedGlobals = Obj.named(Obj.Kind.TABLE, "_G");
  private final Map<FunctionThing, Frame> frames = new HashMap<>();
  private final Map<Site, List<Obj>> sharedTables = new HashMap<>();
  private final Set<Site> claimed = new HashSet<>();
  private final Map<String, Value> standards = new HashMap<>();

  @SuppressWarnings("NullAway") // Statics only stores this world.
  private World(Flow flow, Relevance relevance) {
    this.flow = flow;
    this.relevance = relevance;
    statics = new Statics(this);
  }

  public World(Flow flow) {
    this(flow, Relevance.toRequests(flow));
  }

  /**
   * A world whose walks seek some calls instead of requests, and list them as {@link
   * Effect.Reached}.
   */
  public static World towards(Flow flow, List<Site> calls) {
    return new World(flow, Relevance.to(flow, calls));
  }

  public Flow flow() {
    return flow;
  }

  public Relevance relevance() {
    return relevance;
  }

  public Statics statics() {
    return statics;
  }

  /** A start of a function by itself, with whatever any caller can pass. */
  public Entry entry(Trigger trigger, FunctionThing function) {
    List<Local> parameters = function.syntax().parameters();
    Value[] arguments = new Value[parameters.size()];
    for (int i = 0; i < arguments.length; i++) {
      Value passed =
          statics.passedIn(function.unit(), function.unit().outline().variable(parameters.get(i)));
      arguments[i] = passed.truthy().is(Atom.Basic.SOME) ? passed.marked(Marks.UNSUPPLIED) : passed;
    }
    return new Entry(
        trigger,
        function.site(),
        function,
        null,
        new Restart.Call(closure(function), Values.of(arguments).then(Values.unknown(0))));
  }

  void giveUp(Site call) {
    firstGivenUp = firstGivenUp == null ? call : firstGivenUp;
    givenUp++;
  }

  /** The call at which the bound for the whole game was reached. */
  public @Nullable Site firstGivenUp() {
    return firstGivenUp;
  }

  /** How many calls walks have left out since then. */
  public int givenUp() {
    return givenUp;
  }

  public List<Site> cuts() {
    return cuts;
  }

  /** The player whom a walk follows. */
  public Value player() {
    return player;
  }

  /**
   * The starts of whatever functions an expression can be, where the survey may have had no need.
   */
  public List<Entry> handlers(Trigger trigger, Site connection, Expr handler) {
    Value functions = statics.value(connection.unit(), handler);
    if (!functions.has(Atom.Closure.class)) {
      functions = valueOf(flow.things(connection.unit(), handler));
    }
    List<Entry> entries = new ArrayList<>();
    for (Atom atom : functions.atoms()) {
      if (atom instanceof Atom.Closure closure) {
        Restart start = new Restart.Call(closure, EngineCalls.argumentsOf(trigger, this));
        entries.add(new Entry(trigger, connection, closure.function(), null, start));
      }
    }
    return entries;
  }

  /** A start at a {@code while} or {@code repeat} loop, whoever calls its function. */
  public Context loop(Site statement) {
    FunctionThing owner = flow.owner(statement);
    Restart start = new Restart.Loop((Stat) statement.node(), frame(owner));
    return Context.of(entry(Trigger.START, owner)).inside(Context.Kind.LOOP, statement, start);
  }

  /** An entry as it runs with other arguments. */
  public static Entry withArguments(Entry entry, Values arguments) {
    Restart.Call call = (Restart.Call) entry.start();
    return new Entry(
        entry.trigger(),
        entry.site(),
        entry.function(),
        entry.origin(),
        new Restart.Call(call.closure(), arguments));
  }

  /** The frame that stands for every call of a function. A script has no other. */
  Frame frame(FunctionThing function) {
    Frame frame = frames.get(function);
    if (frame == null) {
      Frame parent = function.isScript() ? null : frame(flow.owner(function.site()));
      frame = new Frame(function, parent, Values.unknown(0), function.isScript(), 0);
      frames.put(function, frame);
    }
    return frame;
  }

  boolean standsForAllCalls(Frame frame) {
    return frames.get(frame.function()) == frame;
  }

  Atom.Closure closure(FunctionThing function) {
    return new Atom.Closure(
        function,
        function.isScript() ? null : frame(flow.owner(function.site())),
        Atom.Closure.Wrapping.NONE);
  }

  /** The tables that start-up makes at a constructor; failing those, one that stands for all. */
  List<Obj> sharedTables(Site constructor) {
    return sharedTables.computeIfAbsent(
        constructor, site -> new ArrayList<>(List.of(Obj.madeAt(Obj.Kind.TABLE, site, ""))));
  }

  /** A table that start-up makes, which every later walk will take the constructor to mean. */
  Obj newSharedTable(Site constructor) {
    List<Obj> tables = sharedTables(constructor);
    if (!claimed.add(constructor)) {
      tables.add(Obj.madeAt(Obj.Kind.TABLE, constructor, ""));
    }
    return tables.get(tables.size() - 1);
  }

  /** What the flow analysis knows a table as. */
  public @Nullable TableThing thingOf(Obj table) {
    if (table == sharedGlobals) {
      return flow.sharedGlobals();
    }
    Site site = table.site();
    return site != null
            && site.node() instanceof Expr constructor
            && (constructor instanceof Expr.Table
                || site.unit().outline().declaresClass(constructor))
        ? flow.table(site.unit(), constructor)
        : null;
  }

  /** A global that no script assigns. */
  Value provided(String name) {
    return switch (name) {
      case "game", "Game" -> Value.of(game);
      case "workspace", "Workspace" -> Value.of(game.placeholder("Workspace"));
      case "script" -> Value.of(game.placeholder("script"));
      case "_G", "shared" -> Value.of(sharedGlobals);
      case "math.huge" -> Value.of(Double.POSITIVE_INFINITY);
      default ->
          standards.computeIfAbsent(
              name, unused -> Value.of(new Atom.Named(new Thing.Standard(name))));
    };
  }

  Value valueOf(List<Thing> things) {
    Value value = Value.NONE;
    for (Thing thing : things) {
      value = value.or(valueOf(thing));
    }
    return value;
  }

  private Value valueOf(Thing thing) {
    if (thing instanceof FunctionThing function) {
      return Value.of(closure(function));
    }
    if (thing instanceof TableThing table) {
      return tablesOf(table);
    }
    if (thing instanceof Thing.Store store) {
      return statics.store(store);
    }
    if (thing instanceof Thing.Text text) {
      return Value.of(text.value());
    }
    if (thing instanceof Thing.Standard standard) {
      return provided(standard.name());
    }
    if (thing instanceof Thing.Place place) {
      return Value.of(placeholder(place.node()));
    }
    if (thing instanceof Thing.Engine engine) {
      return Value.of(game.placeholder(engine.name()));
    }
    return thing instanceof Thing.Made ? Value.SOME : Value.of(new Atom.Named(thing));
  }

  private Value tablesOf(TableThing table) {
    Site site = table.site();
    if (site == null) {
      return table == flow.sharedGlobals() ? Value.of(sharedGlobals) : Value.SOME;
    }
    Value value = Value.NONE;
    for (Obj obj : sharedTables(site)) {
      value = value.or(Value.of(obj));
    }
    return value;
  }

  private Obj placeholder(GameNode node) {
    GameNode parent = node.parent();
    return parent == null ? game : placeholder(parent).placeholder(node.name());
  }
}
