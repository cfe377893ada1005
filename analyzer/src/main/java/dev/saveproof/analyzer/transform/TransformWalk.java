package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A walk of one write by itself, with its transform if it has one. */
final class TransformWalk extends StoredUse {
  /** From the information about the key, which is the transform's second argument. */
  private static final long INFO = Marks.spare(3);

  /** From the key's metadata, where some games keep their lock. */
  private static final long METADATA = Marks.spare(6);

  private final Value given;
  private final OuterChanges outer = new OuterChanges();
  private final Set<FunctionThing> entered = new LinkedHashSet<>();
  private final Set<Site> returned = new HashSet<>();
  private final List<Exit> exits = new ArrayList<>();
  private Values written = Values.NONE;
  private @Nullable Site computation;
  private boolean usesStored;
  private boolean checksStored;
  private boolean handsOutSum;
  private boolean cancelsOutright;
  private boolean hasThrown;
  private boolean givesUserIds;
  private boolean givesMetadata;

  private TransformWalk(Value given) {
    this.given = given;
  }

  /** Walks a request for a key that may be new, or for one that holds something. */
  static TransformWalk of(World world, Effect.Request request, boolean canBeNew) {
    TransformWalk plan = new TransformWalk(canBeNew ? Value.SOME.or(Value.NIL) : Value.SOME);
    new Walker(world, plan).run(request);
    return plan;
  }

  /** Null if the transform's code is not in sight. */
  @Nullable Transform transformOf(Effect.Request request) {
    if (entered.isEmpty()) {
      return null;
    }
    Value value = written.first();
    return new Transform(
        request,
        entered.iterator().next(),
        usesStored || checksStored || Marks.has(walker().deepMarks(value), OLD),
        checksStored || comparesStored(),
        value.is(Atom.Basic.NIL) && !hasThrown && !hasMissedReturn() ? unreturned() : null,
        incrementIn(value),
        outer.setsState(),
        outer.sideEffects());
  }

  List<Exit> exits() {
    return exits;
  }

  boolean givesUserIds() {
    return givesUserIds;
  }

  boolean givesMetadata() {
    return givesMetadata;
  }

  /** The walk may have ruled out too much. */
  private boolean hasMissedReturn() {
    for (FunctionThing function : entered) {
      for (Stat.Return statement : function.returns()) {
        if (!statement.values().isEmpty()
            && !(statement.values().get(0) instanceof Expr.Nil)
            && !returned.contains(new Site(function.unit(), statement))) {
          return true;
        }
      }
    }
    return false;
  }

  /** A transform that hands the value out and cancels is a way to read past the cache. */
  private @Nullable Site unreturned() {
    if (outer.handsOutStored()) {
      return cancelsOutright ? null : handsOutSum ? computation : change();
    }
    return change() == null ? computation : change();
  }

  @Override
  public Values onTransform(Site request, List<Address> addresses, Values arguments) {
    return Values.of(given.marked(OLD), given.marked(INFO));
  }

  @Override
  public void onEnter(FunctionThing function) {
    entered.add(function);
  }

  @Override
  public void onReturn(Site statement, Values values) {
    returned.add(statement);
    cancelsOutright |= values.size() > 0 && values.first().is(Atom.Basic.NIL);
    Context call = walker().context().inThread(Context.Kind.CALL);
    Context caller = call == null ? null : call.parent();
    if (caller != null && caller.kind() == Context.Kind.TRANSFORM && values.first().canBeTruthy()) {
      exits.add(
          new Exit(statement, canHoldSomething(values.get(1)), canHoldSomething(values.get(2))));
    }
  }

  @Override
  public void onRequest(Effect.Request request, Values arguments, Values values) {
    if (!request.context().isInTransform()) {
      written = request.operation() == Operation.UPDATE ? values : arguments.drop(1);
      boolean passesIds =
          request.operation() != Operation.UPDATE
              && request.site().node() instanceof Expr.MethodCall call
              && call.arguments().size() > 2
              && !Syntax.hasManyValues(call.arguments().get(2))
              && written.get(1).isVague()
              && !written.get(1).hasMark(Marks.UNSUPPLIED)
              && !written.get(1).has(Obj.class);
      givesUserIds = passesIds || holdsSomething(written.get(1));
      givesMetadata = holdsSomething(written.get(2));
    }
  }

  private boolean canHoldSomething(Value value) {
    return (value.single() instanceof Obj table && walker().memory().owns(table))
        ? holdsSomething(value)
        : value.canBeTruthy();
  }

  /** What only passes on the key's own ids or metadata is no sign that it has any. */
  private boolean holdsSomething(Value value) {
    for (Atom atom : value.atoms()) {
      if (atom instanceof Obj obj
          && (obj.kind() == Obj.Kind.MADE
              || !walker().memory().keys(obj).isEmpty()
              || !obj.recordedKeys().isEmpty()
              || (obj.site() != null
                  && obj.site().node() instanceof Expr.Table table
                  && !table.items().isEmpty()))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Value onThrow(Value error) {
    hasThrown = true;
    return error;
  }

  @Override
  public Value onTest(Expr condition, Value value) {
    usesStored |= value.hasMark(OLD);
    checksStored |=
        value.hasMark(METADATA)
            && walker().site(condition).outline().parent(condition) instanceof Stat;

    return super.onTest(condition, value);
  }

  @Override
  public void onEscape(Values values) {
    checksStored |= Marks.has(values.marks(), OLD);
  }

  @Override
  public Value onValue(Expr expr, Value value) {
    if (expr instanceof Expr.Table table && !table.items().isEmpty()) {
      computes(walker().site(expr));
    }
    return outer.onValue(walker().site(expr), value, entered);
  }

  @Override
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    if (operator.isComparison()) {
      checksStored |= result.hasMark(INFO) && !left.is(Atom.Basic.NIL) && !right.is(Atom.Basic.NIL);
    } else if (operator != BinaryOperator.CONCAT) {
      computes(walker().site(node));
    }
    return super.onOperation(node, operator, left, right, OuterChanges.computed(operator, result));
  }

  @Override
  public Value onRead(Location location, Value value) {
    return outer.onRead(walker(), location, value);
  }

  @Override
  public void onCall(Call call) {
    super.onCall(call);
    outer.onCall(walker(), call);
    checksStored |=
        Builtin.named(call.name()) == Builtin.ASSERT
            && call.arguments().first().hasMark(OLD | INFO);
    if (call.name().startsWith("math.")) {
      computes(call.site());
    }
  }

  @Override
  public Values onResults(Call call, Values results) {
    return call.target().hasMark(INFO) && call.method() != null
        ? Values.of(Value.SOME.marked(call.name().equals("GetMetadata") ? INFO | METADATA : INFO))
        : OuterChanges.returned(call, results);
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    super.onAssign(target, base, key, value);
    outer.onAssign(walker(), target, base, key, value);
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    if (!walker().memory().owns(location.holder())) {
      usesStored |= Marks.has(walker().deepMarks(value), OLD);
      handsOutSum |= incrementIn(value) != null;
      outer.onWrite(walker(), location, value, site);
    } else if (computation == null && isParameter(location) && !value.hasMark(OLD)) {
      computation = site;
    }
  }

  private void computes(Site site) {
    Node user = site.node();
    while (computation == null && user instanceof Expr && !(user instanceof Expr.Function)) {
      if (Builtin.calledByName(user) == Builtin.LOG) {
        return;
      }
      user = site.outline().parent(user);
    }
    computation = computation == null ? site : computation;
  }

  private boolean isParameter(Location location) {
    return location.key() instanceof Variable variable
        && variable.writes().get(0).statement() instanceof Expr.Function;
  }
}
