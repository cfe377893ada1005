package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.transform.LongWalks;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A walk to the second attempt of a retried write. It shows whether that writes what the first one
 * did, and whether the game keeps other writers away meanwhile.
 */
final class SecondAttempt extends Plan {
  /** From shared memory, as it was before the first attempt had failed. */
  private static final long EARLY = Marks.spare(0);

  /** From shared memory, as it is now. */
  private static final long FRESH = Marks.spare(1);

  /** From something that is certainly a copy, such as a property or encoded text. */
  private static final long COPIED = Marks.spare(2);

  private final Effect.Request write;
  private final Set<Location> read = new HashSet<>();

  /** The tables that this walk has put where the rest of the game finds them. */
  private final Set<Obj> published = new HashSet<>();

  /** The marks of what the second transform puts into the stored value. */
  private long merged;

  private int attempts;
  private boolean isOrdered;
  private boolean isStale;
  private final int maxSteps;
  private boolean isCutShort;

  private SecondAttempt(Effect.Request write, int maxSteps) {
    this.maxSteps = maxSteps;
    this.write = write;
  }

  static boolean isRetriedUnordered(World world, Retry retry, LongWalks unfinished) {
    SecondAttempt plan = new SecondAttempt(retry.request(), unfinished.maxSteps());
    Walker walker = new Walker(world, plan);
    walker.run(startOf(retry.request().context()));
    if (plan.isCutShort) {
      unfinished.add(retry.request().site());
    }
    return plan.isStale && !plan.isOrdered;
  }

  /** A script's timer is walked without the rest of the script. */
  private static Context startOf(Context context) {
    List<Context> chain = context.chain();
    for (Context link : chain) {
      if (link.kind() == Context.Kind.LOOP && context.entry().trigger() == Trigger.START) {
        return link;
      }
    }
    return chain.get(0);
  }

  @Override
  public Outcome outcomeAt(Site site, Operation operation, List<Address> addresses) {
    boolean isFirst = attempts == 0 && site.equals(write.site()) && operation == write.operation();
    return isFirst ? Outcome.FAILS : Outcome.SUCCEEDS;
  }

  @Override
  public int exactRetries() {
    return 2;
  }

  @Override
  public boolean isolatesScripts() {
    return true;
  }

  @Override
  public boolean isPlayerPresent() {
    return true;
  }

  @Override
  public boolean isDone(int steps) {
    boolean hasAnswer = isOrdered || attempts > 1;
    isCutShort |= !hasAnswer && steps > maxSteps;
    return hasAnswer || isCutShort;
  }

  @Override
  public Value onRead(Location location, Value value) {
    boolean isShared = !walker().memory().owns(location.holder()) || location.isOfInstance();
    if (!isShared || attempts > 1 || value.single() instanceof Atom.Closure) {
      return value;
    }
    read.add(location);
    boolean isSetting = value.single() != null && !value.isVague();
    return isSetting ? value : value.marked(attempts == 0 ? EARLY : FRESH);
  }

  @Override
  public Value onIndex(Value base, Value key, Value result) {
    return attempts == 1 && isLive(base) && result.isVague() ? result.marked(FRESH) : result;
  }

  /** Whether a value may be a table that the rest of the game goes on changing. */
  private boolean isLive(Value value) {
    boolean isOwn = false;
    boolean isShared = false;
    for (Atom atom : value.atoms()) {
      if (atom instanceof Obj obj) {
        isOwn |= obj.kind() == Obj.Kind.TABLE && walker().memory().owns(obj);
        isShared |=
            obj.kind() == Obj.Kind.TABLE
                && (!walker().memory().owns(obj) || published.contains(obj));
      }
    }
    return isShared || (!isOwn && value.isVague() && value.hasMark(EARLY) && !isScalar(value));
  }

  private static boolean isScalar(Value value) {
    return value.has(Atom.Num.class) || value.hasMark(COPIED);
  }

  @Override
  public Value onValue(Expr expr, Value value) {
    return expr instanceof Expr.Field field && field.name().equals("Value")
        ? value.marked(COPIED | (attempts == 0 ? EARLY : FRESH))
        : value;
  }

  @Override
  public Values onResults(Call call, Values results) {
    Method method = Method.named(call.name());
    if (method == Method.GET_ATTRIBUTE) {
      return results.marked(COPIED | (attempts == 0 ? EARLY : FRESH));
    }
    boolean copies =
        method == Method.ENCODE
            || Builtin.named(call.name()) == Builtin.CLONE
            || (call.target().single() instanceof Atom.Closure copier
                && copier.function().deepCopyConstructor() != null);
    long marks = copies ? COPIED : 0;
    for (int i = 0; i < call.arguments().size() && attempts == 1; i++) {
      marks |= !call.name().endsWith("pcall") && isLive(call.arguments().get(i)) ? FRESH : 0;
    }
    return results.marked(marks);
  }

  /** A flag that the writer looks at and then raises is a lock, and so is a place in a queue. */
  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    for (Atom atom : value.atoms()) {
      if (isLasting && atom instanceof Obj table) {
        published.add(table);
      }
    }
    isOrdered |=
        attempts == 0
            && isLasting
            && ((value.is(Atom.Basic.TRUE) && read.contains(location))
                || (location.key() == Obj.REST && Syntax.isCall(site.node()))
                || value.has(Atom.Closure.class));
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    isOrdered |=
        attempts == 0
            && base.isVague()
            && value.is(Atom.Basic.TRUE)
            && !walker().context().isInTransform();
    if (attempts == 1 && walker().context().isInTransform()) {
      merged |= walker().deepMarks(value) | (isLive(value) ? FRESH : 0);
    }
  }

  @Override
  public void onEffect(Effect effect) {
    isOrdered |=
        attempts == 0
            && effect instanceof Effect.Yield wait
            && wait.cause() == Effect.Yield.Cause.EVENT;
  }

  @Override
  public void onCall(Call call) {
    boolean joinsChain =
        call.target().hasMark(EARLY)
            && (call.name().equals("andThen") || call.name().equals("finally"));
    isOrdered |= joinsChain || call.name().equals("task.cancel");
  }

  /** A retry that looks at shared memory again may be giving way to a newer write. */
  @Override
  public Value onTest(Expr condition, Value value) {
    if (walker().site(condition).outline().parent(condition) instanceof Expr.Binary either
        && either.right() instanceof Expr.Num
        && either.operator() == BinaryOperator.OR) {
      return value; // A default, as in `DELAYS[attempt] or 2`, decides nothing.
    }
    isOrdered |= attempts == 1 && value.hasMark(FRESH) && value.canBeFalsy() && value.canBeTruthy();
    isOrdered |= attempts == 0 && value.hasMark(EARLY) && isWaitingItsTurn(walker().context());
    return value;
  }

  /** Whether the walk is in a loop that must end before the write can begin. */
  private boolean isWaitingItsTurn(Context loop) {
    return loop.kind() == Context.Kind.LOOP && !write.context().sites().contains(loop.site());
  }

  @Override
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    isOrdered |= attempts == 1 && operator.isComparison() && result.hasMark(FRESH);
    return result;
  }

  @Override
  public void onRequest(Effect.Request made, Values arguments, Values written) {
    if (made.site().equals(write.site())
        && made.operation() == write.operation()
        && ++attempts == 2) {
      Value value = written.first();
      isStale =
          !isLive(value)
              && !Marks.has(made.valueMarks() | merged, FRESH)
              && (Marks.has(made.valueMarks() | merged, EARLY | Marks.MEMORY)
                  || (value.isVague()
                      && made.trigger() == Trigger.EVENT
                      && value.marks() == 0
                      && made.operation() == Operation.SET));
    }
  }
}
