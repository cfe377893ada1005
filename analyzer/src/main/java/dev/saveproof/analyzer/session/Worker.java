package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Walks a timer, and finds the code that gives it its work. */
final class Worker extends Plan {
  private final World world;
  private final Causes causes;
  private final Set<FunctionThing> entered = new HashSet<>();
  private final Set<Location> read = new LinkedHashSet<>();
  private final Set<Location> emptied = new LinkedHashSet<>();

  Worker(Analysis analysis, Context timer) {
    world = analysis.world();
    causes = Causes.of(analysis);
    new Walker(world, this).run(timer);
  }

  /**
   * Whether a leave handler leaves word, in a queue or a flag, where the timer looks before it
   * writes.
   */
  boolean hearsOfLeaving() {
    for (Location location : read) {
      if (feeders(location).contains(Trigger.LEAVE)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it drains a queue that only leaving or closing fills, and so is no autosave. */
  boolean servesOnlyTheEnd() {
    for (Location queue : emptied) {
      Set<Trigger> feeders = feeders(queue);
      if (feeders.contains(Trigger.LEAVE)
          && Set.of(Trigger.LEAVE, Trigger.CLOSE, Trigger.EXPORT).containsAll(feeders)) {
        return true;
      }
    }
    return false;
  }

  /** The places that add to the queues which it drains. */
  Set<Site> feedingSites() {
    Set<Site> sites = new LinkedHashSet<>();
    for (Location queue : emptied) {
      sites.addAll(feedingSites(queue));
    }
    return sites;
  }

  private Set<Trigger> feeders(Location location) {
    Set<Trigger> triggers = new HashSet<>();
    for (Site site : feedingSites(location)) {
      triggers.addAll(causes.of(site));
    }
    return triggers;
  }

  private List<Site> feedingSites(Location location) {
    List<Site> sites = new ArrayList<>();
    TableThing table = location.holder() instanceof Obj obj ? world.thingOf(obj) : null;
    String key =
        location.key() instanceof String name && Patterns.isConstant(name)
            ? name
            : TableThing.ANY_KEY;
    for (FieldWrite write :
        table == null ? List.<FieldWrite>of() : List.copyOf(table.writes(key))) {
      boolean isInitial = write.site().parent() instanceof Expr.Table;
      if (!isInitial && isWord(write, key) && !entered.contains(world.flow().owner(write.site()))) {
        sites.add(write.site());
      }
    }
    return sites;
  }

  /**
   * Whether a write adds an entry or raises a flag, as opposed to removing one or noting a time.
   */
  private static boolean isWord(FieldWrite write, String key) {
    return key.equals(TableThing.ANY_KEY)
        ? !(write.value() instanceof Expr.Nil)
        : write.value() instanceof Expr.Bool || write.value() instanceof Expr.Str;
  }

  @Override
  public boolean canHurry() {
    return true;
  }

  @Override
  public void onEnter(FunctionThing function) {
    entered.add(function);
  }

  @Override
  public Value onValue(Expr expr, Value value) {
    if (value.single() instanceof Obj table && isShared(table)) {
      read.add(new Location(table, Obj.REST));
    }
    return value;
  }

  @Override
  public Value onRead(Location location, Value value) {
    if (location.holder() instanceof Obj table
        && isShared(table)
        && !value.has(Atom.Num.class)
        && !value.has(Atom.Closure.class)) {
      read.add(location);
    }
    return value;
  }

  @Override
  public void onCall(Call call) {
    if (Builtin.named(call.name()) == Builtin.REMOVE || call.name().equals("table.clear")) {
      empty(call.arguments().first());
    }
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    if (value.is(Atom.Basic.NIL) && !Patterns.isConstant(key.pattern())) {
      empty(base);
    }
  }

  private void empty(Value queues) {
    for (Atom atom : queues.atoms()) {
      if (atom instanceof Obj queue && isShared(queue)) {
        emptied.add(new Location(queue, Obj.REST));
      }
    }
  }

  private boolean isShared(Obj obj) {
    return obj.kind() == Obj.Kind.TABLE && !walker().memory().owns(obj);
  }
}
