package dev.saveproof.analyzer.schema;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Item;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import org.jspecify.annotations.Nullable;

/** Walks a function with a save of one version, as far as its first look for a migration. */
final class Lookup extends Plan {
  private static final long VERSION = Marks.spare(0);
  private static final long STEP = Marks.spare(1);

  private static final int MAX_STEPS = 4_000;

  /** A runner turns to its steps soon after it has the version. */
  private static final int MAX_STEPS_AFTER_READ = 500;

  /** The table of steps, if the function looks into one. */
  @Nullable TableThing table;

  @Nullable Site site;

  /** The step that it wants, as a key's pattern. */
  String key = "";

  /** Whether it asks if the step is there. */
  boolean isTested;

  /** Whether it hands the version to its caller instead. */
  boolean returnsVersion;

  /** A table of functions that it goes through with {@code ipairs}, and where. */
  @Nullable TableThing listed;

  @Nullable Site listing;

  /** The constant version that it gives the save; NaN if there is none. */
  double assigned = Double.NaN;

  /** Whether it gets as far as reading a version. */
  boolean hasRead;

  private final World world;
  private final FunctionThing function;
  private final Value version;
  private boolean awaitsSite;
  private int stepsAtRead;

  /**
   * @param version zero for a save that has none
   */
  Lookup(World world, FunctionThing function, int version) {
    this.world = world;
    this.function = function;
    this.version = (version == 0 ? Value.NIL : Value.of(version)).marked(VERSION);
    new Walker(world, this).run(world.entry(Trigger.EXPORT, function));
  }

  @Override
  public boolean isDone(int steps) {
    if (!hasRead) {
      stepsAtRead = steps;
    }
    return steps > MAX_STEPS || steps - stepsAtRead > MAX_STEPS_AFTER_READ;
  }

  @Override
  public boolean isPlayerPresent() {
    return true;
  }

  @Override
  public Value onIndex(Value base, Value index, Value result) {
    if (table != null) {
      return result;
    }
    if (index.single() instanceof Atom.Text name && VersionNames.isSchemaVersion(name.pattern())) {
      if (base.isVague() || base.has(Atom.Named.class)) {
        walker().focus();
        hasRead = true;
        return version;
      }
    } else if (index.hasMark(VERSION)
        && index.single() != null
        && Patterns.isConstant(index.pattern())
        && base.truthy().single() instanceof Obj steps
        && holdsFunctions(base, true)) {
      table = world.thingOf(steps);
      key = index.pattern();
      awaitsSite = true;
      return Value.NIL.marked(STEP);
    }
    return result;
  }

  private boolean holdsFunctions(Value tables, boolean canNest) {
    for (Item item : walker().entries(tables.truthy())) {
      if (item.value().has(Atom.Closure.class)
          || (canNest && item.value().has(Obj.class) && holdsFunctions(item.value(), false))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void onCall(Call call) {
    if (call.name().equals("ipairs")
        && listed == null
        && call.arguments().first().truthy().single() instanceof Obj steps
        && call.site().outline().owner(call.site().node()).id() == function.syntax().id()
        && holdsFunctions(Value.of(steps), false)) {
      listed = world.thingOf(steps);
      listing = call.site();
    }
  }

  @Override
  public void onAssign(Site target, Value base, Value index, Value value) {
    if (VersionNames.isSchemaVersion(index.pattern()) && !value.hasMark(VERSION)) {
      assigned = value.number();
    }
  }

  @Override
  public Value onValue(Expr expr, Value value) {
    if (awaitsSite) {
      site = walker().site(expr);
      awaitsSite = false;
    }
    // What stands in for a missing version is one too.
    boolean isFallback =
        expr instanceof Expr.Binary either
            && either.operator() == BinaryOperator.OR
            && either.left() instanceof Expr.Field field
            && VersionNames.isSchemaVersion(field.name());
    return isFallback ? value.marked(VERSION) : value;
  }

  @Override
  public Value onTest(Expr condition, Value value) {
    isTested |= value.hasMark(STEP);
    if (table != null) {
      walker().stop();
    }
    return value;
  }

  @Override
  public void onReturn(Site statement, Values values) {
    returnsVersion |=
        values.first().hasMark(VERSION)
            && values.first().has(Atom.Num.class)
            && world.flow().owner(statement) == function;
  }
}
