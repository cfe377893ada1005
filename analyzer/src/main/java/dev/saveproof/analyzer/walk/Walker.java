package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Frame;
import dev.saveproof.analyzer.value.Memory;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One walk: its memory, where it stands, and what it has seen. The other classes move it. */
public final class Walker {
  static final String CONNECTED = "Connected";

  final World world;
  final Plan plan;
  final Memory memory = new Memory();
  final Variables variables = new Variables(this);
  final Heap heap = new Heap(this);
  final Instances instances = new Instances(this);
  final Evaluator evaluator = new Evaluator(this);
  final Executor executor = new Executor(this);
  final Invoker invoker = new Invoker(this);
  final Threads threads = new Threads(this);

  Frame frame;
  Context context;

  /** False once the current path has returned, thrown or stopped for good. */
  boolean isAlive = true;

  /** Whether the current path has met what the walk is about: an assumed failure, or a write. */
  boolean isFocused;

  /** The marks of the conditions that the current path depends on. */
  long guard;

  /** The marks of the loops around it that go through a table with an entry for each player. */
  long playerLoops;

  /** The marks of what has been written into values read from the store. */
  long spilled;

  /** While the current thread is in a transform, the functions that this has run. */
  @Nullable Set<FunctionThing> transform;

  /** The mark of the memory when the current transform began. */
  int transformMark;

  int steps;
  int failures;
  boolean hasRequestInFlight;

  /** Counts the conditions that went only one way. */
  int decisions;

  /** Counts the calls that lead to a request and were left out for being made too often. */
  int cuts;

  private final Obj notes = Obj.named(Obj.Kind.TABLE, "notes");
  private int startMark;
  private final boolean isQuiet;
  final List<Effect> effects = new ArrayList<>();
  private final Map<Entry, Obj> connections = new LinkedHashMap<>();

  @SuppressWarnings("NullAway") // The parts only store this walker; run() sets frame and context.
  private Walker(World world, Plan plan, boolean isQuiet) {
    this.world = world;
    this.plan = plan;
    this.isQuiet = isQuiet;
    plan.attach(this);
  }

  public Walker(World world, Plan plan) {
    this(world, plan, false);
  }

  static Values evaluate(World world, Expr expr, Frame frame) {
    Walker walker = new Walker(world, new Plan.Skim(), true);
    Restart start = new Restart.Call(world.closure(frame.function()), Values.NONE);
    walker.frame = frame;
    walker.context =
        Context.of(
            new Entry(Trigger.EXPORT, frame.function().site(), frame.function(), null, start));
    Values values = walker.threads.guarded(() -> walker.evaluator.values(expr));
    return values == null ? Values.unknown(0) : values;
  }

  /** Walks an entry to its end, on top of whatever was walked before, and returns its effects. */
  public List<Effect> run(Entry entry) {
    return run(Context.of(entry));
  }

  /** Walks an entry as a thread of its own, in the middle of whatever is being walked. */
  public void interject(Entry entry) {
    Restart.Call call = (Restart.Call) entry.start();
    threads.spawn(entry.site(), Value.of(call.closure()), call.arguments(), null);
  }

  /** Calls a function, for a plan that {@link Plan#standIn stands in} for the code that would. */
  public Values call(Site site, Value function, Values arguments) {
    return invoker.invoke(site, function, arguments);
  }

  /** Ends the current path with an error, as a failure that the plan assumes. */
  public void fail() {
    noteFailure();
    threads.raise(Value.of(Patterns.UNKNOWN));
  }

  /** A promise that has failed, as the plan assumes. */
  public Values rejected(Site site) {
    noteFailure();
    return Values.of(newPromise(site, false, Values.of(Value.SOME)));
  }

  /** Ends the current thread's path, when the plan has seen all that it wants of it. */
  public void stop() {
    threads.stop();
  }

  /** Lets the current path take the place of those that have not come by such a call. */
  public void focus() {
    isFocused |= isAlive;
  }

  /** Whether the current path has met a failure or a {@link #focus}. */
  public boolean isFocused() {
    return isFocused;
  }

  /** Walks again from a link that has a {@link Context#start}. */
  public List<Effect> run(Context link) {
    int from = effects.size();
    Context parent = link.parent();
    reset(parent == null ? link : parent);
    threads.guarded(
        () -> {
          if (link.start() instanceof Restart.Loop loop) {
            frame = loop.frame();
            loop.statement().accept(executor);
          } else if (link.start() instanceof Restart.Call call) {
            frame = world.frame(call.closure().function());
            if (call.closure().wrapping() == Atom.Closure.Wrapping.NONE) {
              invoker.begin(call.closure(), call.arguments(), link.site());
            } else {
              invoker.invoke(link.site(), Value.of(call.closure()), call.arguments());
            }
          }
          threads.runDeferred();
          return Values.NONE;
        });
    return new ArrayList<>(effects.subList(from, effects.size()));
  }

  /** Makes a request again by itself, with its transform and the arguments that it had. */
  public List<Effect> run(Effect.Request request) {
    int from = effects.size();
    Restart.Request start = (Restart.Request) request.start();
    reset(request.context());
    frame = start.frame();
    threads.guarded(
        () ->
            new Requests(this, request.site())
                .request(request.operation(), start.stores(), start.arguments()));
    return new ArrayList<>(effects.subList(from, effects.size()));
  }

  private void reset(Context outer) {
    context = outer;
    startMark = memory.mark();
    steps = 0;
    guard = 0;
    spilled = 0;
    isFocused = false;
    isAlive = true;
    invoker.forgetCalls();
  }

  /** As {@link #run(Context)}, but leaves memory as it was. */
  public List<Effect> tryOut(Context link) {
    int mark = memory.mark();
    List<Effect> seen = run(link);
    memory.undo(mark);
    return seen;
  }

  /** The handlers connected since the last call of this method, and not certainly cut off again. */
  public List<Entry> takeConnected() {
    List<Entry> entries = new ArrayList<>();
    for (var connection : connections.entrySet()) {
      if (plan.skims() || !memory.get(connection.getValue(), CONNECTED).is(Atom.Basic.FALSE)) {
        entries.add(connection.getKey());
      }
    }
    connections.clear();
    return entries;
  }

  /** The threads that the plan has put off. */
  public List<Context> postponed() {
    return threads.postponed();
  }

  public Context context() {
    return context;
  }

  /** The marks of the conditions that the current path depends on. */
  public long guardMarks() {
    return guard;
  }

  public Memory memory() {
    return memory;
  }

  /** {@code base[key]} as the game would read it, but that nothing throws. */
  public Value index(Value base, Value key) {
    return base.canBeTruthy() && isAlive ? heap.lookUp(base, key) : Value.NONE;
  }

  /** What a {@code for} loop would find in some tables. */
  public List<Item> entries(Value tables) {
    return Entries.of(this, tables);
  }

  /** A new table, such as a plan assumes to be stored. {@link Obj#REST} stands for other keys. */
  public Value newTable(Site site, Map<?, Value> entries) {
    Obj table = memory.adopt(Obj.madeAt(Obj.Kind.TABLE, site, ""));
    entries.forEach((key, value) -> memory.set(table, key, value));
    return Value.of(table);
  }

  /** A promise that is resolved or rejected already. */
  public Value newPromise(Site site, boolean isResolved, Values values) {
    return new Promises(this, site).function(isResolved ? "resolve" : "reject", values).first();
  }

  /** The current path has met the failure that the plan assumes, which a loop may retry. */
  public void noteFailure() {
    failures++;
    focus();
  }

  /** Remembers something of the current path. Where paths meet, their notes are merged. */
  public void note(Object topic, Value value) {
    if (isAlive) {
      memory.set(notes, topic, value);
    }
  }

  /** What the paths to here have noted, with nil among it unless all of them have. */
  public Value noted(Object topic) {
    Value value = memory.get(notes, topic);
    return value.has(Atom.Basic.UNTOUCHED)
        ? value.without(Atom.Basic.UNTOUCHED).or(Value.NIL)
        : value;
  }

  public long deepMarks(Value value) {
    return memory.deepMarks(value);
  }

  /** Whether statements that cannot lead to a request are being left out. */
  boolean skims() {
    return plan.skims() && transform == null;
  }

  /** Whether a skipped statement may have changed a table. None is skipped in a transform. */
  boolean mayHaveSkipped(Obj table) {
    return plan.skims()
        && (transform == null
            || !memory.hasMadeSince(transformMark, table)
            || table.source() != null);
  }

  /** Whether this only works out a value for another walk. */
  boolean isQuiet() {
    return isQuiet;
  }

  /** Counts work that is no step of this walk's own towards the bound for the whole game. */
  void spend(int work) {
    world.work += work;
  }

  /** The mark for a value from out of sight. Before a failure, it cannot be telling of one. */
  long unseen() {
    return failures > 0 || hasRequestInFlight ? Marks.MISSING : 0;
  }

  /** What a read gives. The plan has no say over what a run after the set-up has made itself. */
  Value read(Location location, Value inMemory) {
    return plan.setsUp() || !memory.hasMadeSince(startMark, location.holder())
        ? plan.onRead(location, inMemory)
        : inMemory;
  }

  boolean hasFailed() {
    return isFocused && failures > 0;
  }

  /** Where a node of the current function stands. */
  public Site site(Node node) {
    return new Site(frame.unit(), node);
  }

  boolean isRelevant(Node node) {
    return world.relevance.includes(frame.unit(), node);
  }

  void emit(Effect effect) {
    if (isAlive && !isQuiet) {
      if (effect instanceof Effect.Yield || effect instanceof Effect.Request) {
        threads.suspend();
      }
      if (effect instanceof Effect.Gap) {
        world.cuts.add(effect.site());
      }
      effects.add(effect);
      plan.onEffect(effect);
    }
  }

  void yields(Site site, Effect.Yield.Cause cause) {
    emit(new Effect.Yield(context, site, cause, Double.NaN, 0, guard));
  }

  /** Returns the connection. */
  Value connect(Trigger trigger, Site site, Value handlers, Values arguments) {
    if (!handlers.has(Atom.Closure.class) || !isAlive || isQuiet) {
      return Value.SOME;
    }
    Obj connection = memory.adopt(Obj.madeAt(Obj.Kind.MADE, site, "RBXScriptConnection"));
    for (Atom atom : handlers.atoms()) {
      if (atom instanceof Atom.Closure handler) {
        connections.put(
            new Entry(
                trigger, site, handler.function(), context, new Restart.Call(handler, arguments)),
            connection);
      }
    }
    return Value.of(connection);
  }

  /** Walks each of several things that may happen next, and goes on from all their ends. */
  <T> Values eachOf(List<T> options, Function<T, Values> walk) {
    if (!isAlive) {
      return Values.NONE;
    }
    Junction end = new Junction(this);
    for (int i = 0; i < options.size() - 1; i++) {
      end.arrive(walk.apply(options.get(i)));
      end.rewind();
    }
    return end.close(walk.apply(options.get(options.size() - 1)));
  }

  /** Walks one side or both, as a condition allows. */
  Values branch(Value condition, Supplier<Values> whenTruthy, Supplier<Values> whenFalsy) {
    if (!isAlive) {
      return Values.NONE;
    }
    if (!condition.canBeTruthy() || !condition.canBeFalsy()) {
      decisions++;
      return condition.canBeTruthy() ? whenTruthy.get() : whenFalsy.get();
    }
    long outer = guard;
    guard |= condition.marks();
    Junction end = new Junction(this);
    end.arrive(whenTruthy.get());
    long truthyGuard = guard;
    end.rewind();
    guard = outer | condition.marks();
    Values values = whenFalsy.get();
    // After `if x then return end`, the rest of the function still depends on x.
    if (isAlive && end.arrivals() > 0) {
      guard = outer | ((guard | truthyGuard) & ~condition.marks());
    } else if (!isAlive) {
      guard = truthyGuard;
    }
    return end.close(values);
  }
}
