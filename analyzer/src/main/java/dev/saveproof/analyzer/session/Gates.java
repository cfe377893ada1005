package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FieldWrite;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.TableThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what keeps a handler from writing each time. Conditions that can turn a call down carry
 * {@link #GATE}.
 */
final class Gates extends RepeatedCall {
  static final long GATE = Marks.spare(0);

  /** From what the handler is given, and so of the sender's choosing. */
  static final long GIVEN = Marks.spare(1);

  /** From a table of players that nothing fills, as with a cooldown that is never recorded. */
  private static final long UNSET = Marks.spare(7);

  private static final Object HAS_WRITTEN = new Object();
  private static final Object HAS_ENDED = new Object();

  private final World world;
  private final Set<Site> refusing = new HashSet<>();
  private @Nullable Site unfollowed;
  private boolean endsItself;
  private boolean doesDamage;

  /** Whether it takes its work out of a queue or a set, and so has none in most frames. */
  private boolean drains;

  /** Whether it takes a chosen item out of a list, which it can do only once for each. */
  private boolean usesUp;

  private boolean inserts;

  /** How many gates the walk has met, now and as each open call began. */
  private int gates;

  private final Map<Site, Integer> gatesAtCall = new HashMap<>();

  Gates(World world) {
    this(world, Map.of());
  }

  private Gates(World world, Map<Object, Value> before) {
    super(before);
    this.world = world;
  }

  /** The plan for the call after this one. Null if this one has left nothing behind. */
  @Nullable Gates next() {
    Map<Object, Value> left = leftovers();
    return left.isEmpty() ? null : new Gates(world, left);
  }

  /** Whether something stands between the handler and one of the writes that the walk has seen. */
  boolean limits(Effect.Request write) {
    return endsItself
        || (usesUp && !inserts)
        || (drains && write.trigger() != Trigger.REMOTE && write.trigger() != Trigger.CHANGE)
        || Marks.has(write.guardMarks(), GATE)
        || refusing.contains(write.site())
        || (isPaused(write.context()) && Marks.has(write.guardMarks(), CHANGED));
  }

  @Override
  public boolean isPlayerPresent() {
    return true;
  }

  /** What is stored says whether a code is spent, or a reward claimed. */
  @Override
  public Value stored(List<Address> addresses) {
    return Value.UNKNOWN.marked(GATE);
  }

  @Override
  public void onEnter(FunctionThing function) {
    unfollowed = null;
    if (Marks.has(walker().guardMarks(), GATE) && world.relevance().includes(function)) {
      walker().stop(); // Whatever it writes is limited.
    }
  }

  @Override
  public void onRequest(Effect.Request request, Values arguments, Values written) {
    if (request.operation().changesStore()) {
      walker().note(HAS_WRITTEN, Value.TRUE);
      endsItself |= walker().noted(HAS_ENDED).is(Atom.Basic.TRUE);
    }
    if (request.operation() == Operation.UPDATE
        && written.first().has(Atom.Basic.NIL)
        && written.first().hasMark(GATE)
        && !written.first().has(Atom.Basic.FALSE)) {
      refusing.add(request.site());
    }
  }

  @Override
  public void onCall(Call call) {
    unfollowed = call.site();
    gatesAtCall.put(call.site(), gates);
    String name = call.name();
    drains |= Builtin.named(name) == Builtin.REMOVE;
    usesUp |= Builtin.named(name) == Builtin.REMOVE && call.arguments().get(1).isVague();
    inserts |= Builtin.named(name) == Builtin.INSERT;
    if (removesSource(call) && !Marks.has(walker().guardMarks(), GATE)) {
      walker().note(HAS_ENDED, Value.TRUE);
      endsItself |= walker().noted(HAS_WRITTEN).has(Atom.Basic.TRUE);
    }
    doesDamage |= name.equals("TakeDamage");
    endsItself |= name.equals("task.cancel") || Method.named(name) == Method.DISCONNECT;
    if (Builtin.named(name) == Builtin.INSERT || Builtin.named(name) == Builtin.REMOVE) {
      assign(
          nameOf(call.site().unit(), Syntax.arguments((Expr) call.site().node()), 0) + "[]",
          Value.EITHER);
    }
  }

  /** Whether a call sends the player away, or destroys the part whose signal runs the handler. */
  private boolean removesSource(Call call) {
    Method method = Method.named(call.name());
    Site connection = walker().context().entry().site();
    if (method == Method.DESTROY
        && call.site().node() instanceof Expr.MethodCall destroy
        && connection.node() instanceof Expr.MethodCall connect
        && connect.object() instanceof Expr.Field signal) {
      String destroyed = Names.of(call.site().outline(), destroy.object());
      return !destroyed.isEmpty()
          && destroyed.equals(Names.of(connection.outline(), signal.object()));
    }
    return method == Method.KICK
        || (call.name().startsWith("Teleport")
            && call.target().truthy().single() instanceof Obj service
            && service.name().equals("TeleportService"));
  }

  @Override
  public Values onResults(Call call, Values results) {
    String name = call.name();
    List<Expr> arguments = Syntax.arguments((Expr) call.site().node());
    boolean isGate =
        name.endsWith("InGroup")
            || name.endsWith("InGroupAsync")
            || name.startsWith("UserOwns")
            || name.startsWith("UserHasBadge")
            || (Builtin.named(name) == Builtin.FIND
                && (call.arguments().get(1).hasMark(Marks.USER)
                    || hasAssigned(nameOf(call.site().unit(), arguments, 0) + "[]")))
            || (call.site().equals(unfollowed) && isOutOfSight(call));
    // A loop in a helper such as isAdmin decides its answer, too.
    boolean isVerdict =
        gates > gatesAtCall.getOrDefault(call.site(), gates)
            && (call.method() != null || name.isEmpty())
            && results.first().has(Atom.Basic.TRUE)
            && results.first().canBeFalsy();
    return isGate || isVerdict ? results.marked(GATE) : results;
  }

  /** Such a call may be a rate limiter. */
  private boolean isOutOfSight(Call call) {
    Value target = call.target();
    if (call.method() != null) {
      return Method.named(call.method()) == Method.OTHER
          && !call.method().equals("IsA")
          && Operation.named(call.method()) == null
          && !target.hasMark(GIVEN)
          && (Marks.has(call.arguments().marks(), GIVEN | Marks.USER)
              || call.arguments().first().has(world.player().atoms().get(0)));
    }
    return call.name().isEmpty();
  }

  private static String nameOf(Unit unit, List<Expr> arguments, int index) {
    return index < arguments.size() ? Names.of(unit.outline(), arguments.get(index)) : "";
  }

  @Override
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    boolean isGate =
        switch (operator) {
          case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL ->
              result.hasMark(Marks.CLOCK | Marks.RANDOM | Marks.BUDGET | Marks.TURN)
                  || ((isState(left) || isState(right)) && !asksIfAlive(node));
          case EQUAL, NOT_EQUAL ->
              !left.is(Atom.Basic.NIL)
                  && !right.is(Atom.Basic.NIL)
                  && !isTypeTest(node)
                  && singlesOut(left, right, result);
          default -> false;
        };
    isGate &= !result.hasMark(UNSET);
    gates += isGate ? 1 : 0;
    return isGate ? result.marked(GATE) : result;
  }

  /** A death that the handler causes is rare; being alive is not. */
  private boolean asksIfAlive(Node node) {
    return !doesDamage
        && !hasAssigned("Health")
        && node instanceof Expr.Binary test
        && test.left() instanceof Expr.Field field
        && field.name().equals("Health")
        && Syntax.signalOf(walker().context().entry().site().node()).equals("Touched");
  }

  private static boolean isState(Value value) {
    return value.hasMark(Marks.MEMORY) && Double.isNaN(value.number());
  }

  private static boolean isTypeTest(Node node) {
    return node instanceof Expr.Binary test && Builtin.calledByName(test.left()) == Builtin.TYPE;
  }

  /**
   * Whether an equality picks a moment, a turn, a stage of the handler's own or one particular
   * player.
   */
  private static boolean singlesOut(Value left, Value right, Value result) {
    boolean isLeftPlayer = Patterns.namesPlayer(left.pattern());
    boolean isRightPlayer = Patterns.namesPlayer(right.pattern());
    if (isLeftPlayer || isRightPlayer) {
      return isLeftPlayer != isRightPlayer && !left.has(Obj.class) && !right.has(Obj.class);
    }
    return result.hasMark(Marks.CLOCK | Marks.RANDOM | Marks.TURN)
        || (result.hasMark(CHANGED) && (result.hasMark(Marks.LOOPS) || !result.hasMark(GIVEN)));
  }

  /** A table of players that no function fills is a list of admins. */
  @Override
  public Value onIndex(Value base, Value key, Value result) {
    TableThing table =
        (key.hasMark(Marks.USER) || key.has(world.player().atoms().get(0)))
                && base.single() instanceof Obj obj
                && !walker().memory().owns(obj)
            ? world.thingOf(obj)
            : null;
    if (table == null) {
      return result;
    }
    if (isNeverFilled(table)) {
      return result.or(Value.SOME).marked(UNSET);
    }
    for (FieldWrite write : table.writes(TableThing.ANY_KEY)) {
      if (!write.site().isTopLevel()) {
        return result;
      }
    }
    return result.or(Value.EITHER).marked(GATE);
  }

  private static boolean isNeverFilled(TableThing table) {
    for (String key : table.writtenKeys()) {
      for (FieldWrite write : table.writes(key)) {
        if (!(write.value() instanceof Expr.Nil)) {
          return false;
        }
      }
    }
    return true;
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    super.onAssign(target, base, key, value);
    drains |= value.is(Atom.Basic.NIL) && key.hasMark(Marks.LOOPS);
  }
}
