package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.transform.Increment;
import dev.saveproof.analyzer.transform.LongWalks;
import dev.saveproof.analyzer.transform.StoredUse;
import dev.saveproof.analyzer.transform.Transforms;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A walk of a {@link Circuit} in which one request always fails, or always succeeds. */
final class Attempts extends StoredUse {
  /** Enough turns to see a delay double from a tenth of a second to minutes. */
  private static final int EXACT_TURNS = 12;

  /** Enough to see whether a delay grows. */
  private static final int TELLING_TURNS = 3;

  /** A loop that waits this long after a success is a timer. */
  private static final double TIMER_SECONDS = 30;

  private static final long ERROR = Marks.spare(3);

  /** From an id that each attempt makes for itself. */
  private static final long NEW_ID = Marks.spare(6);

  private final Circuit circuit;
  private final Effect.Request request;
  private final Context catcher;
  private final boolean fails;
  private final Pauses pauses = new Pauses();
  private final Limits limits = new Limits();

  /** The blocks with a way out that the first turn can enter after the request. */
  private final Set<Site> exits = new HashSet<>();

  /** The circuit as this walk has entered it, once it has made the request there. */
  private @Nullable Context round;

  private @Nullable Context lastAttempt;
  private @Nullable Site recursion;
  private @Nullable Increment increment;
  private int count;
  private final int maxSteps;
  private boolean isCutShort;
  private boolean hasLeft;
  private boolean variesKey;
  private boolean readsInRound;
  private boolean goesRound;
  private boolean looksAgain;
  private boolean inspectsError;
  private boolean usesNewId;
  private double lastTurn = Double.NaN;

  private Attempts(Circuit circuit, Effect.Request request, boolean fails, int maxSteps) {
    this.maxSteps = maxSteps;
    this.circuit = circuit;
    this.request = request;
    this.fails = fails;
    catcher = Objects.requireNonNull(Catches.catcherOf(request.context()));
  }

  private static Attempts walk(
      World world, Circuit circuit, Effect.Request request, boolean fails, int maxSteps) {
    Attempts plan = new Attempts(circuit, request, fails, maxSteps);
    new Walker(world, plan).run(circuit.start());
    return plan;
  }

  /** Null if the circuit is a timer, or a pass over many things. */
  static @Nullable Retry retry(
      World world, Circuit circuit, Effect.Request request, LongWalks unfinished) {
    Attempts succeeding = walk(world, circuit, request, false, unfinished.maxSteps());
    if (succeeding.variesKey
        || (succeeding.count == 0
            ? !succeeding.isCutShort
            : succeeding.pauses.first() >= TIMER_SECONDS)
        || (succeeding.repeats() && succeeding.exits.isEmpty())) {
      return null;
    }
    Attempts failing =
        succeeding.isCutShort
            ? succeeding
            : walk(world, circuit, request, true, unfinished.maxSteps());
    if (succeeding.isCutShort || (failing.isCutShort && failing.count < TELLING_TURNS)) {
      unfinished.add(circuit.link().site());
      return null;
    }
    if (succeeding.repeats() && failing.exits.containsAll(succeeding.exits)) {
      return null;
    }
    boolean isPoll =
        succeeding.repeats() && succeeding.pauses.sites().containsAll(failing.pauses.sites());
    boolean reacts =
        failing.catcher.kind() == Context.Kind.PROMISE
            || failing.limits.steerOtherwiseThan(succeeding.limits, circuit);
    return failing.count < 2 || !reacts ? null : failing.asRetry(isPoll, succeeding.usesNewId);
  }

  /** A loop whose turns are all alike is walked only once. */
  private boolean repeats() {
    return count > 1 || (goesRound && (circuit.isRecursion() || !looksAgain));
  }

  private Retry asRetry(boolean isPoll, boolean renewsId) {
    Site site = circuit.link().site();
    boolean isCounted = circuit.link().kind() == Context.Kind.EACH;
    boolean isBounded = isCounted || limits.exist();
    return new Retry(
        isPoll ? Retry.Kind.POLL : circuit.isRecursion() ? Retry.Kind.RECURSION : Retry.Kind.LOOP,
        recursion == null ? site : recursion,
        request,
        site.node() instanceof Stat.NumericFor ? site : limits.counter(),
        pauses.delay(
            isBounded ? mostAttempts() : Double.POSITIVE_INFINITY, limits.boundSomethingElse()),
        isBounded,
        inspectsError,
        renewsId,
        increment);
  }

  /** NaN if that is not known. */
  private double mostAttempts() {
    boolean goesOn =
        circuit.link().site().node() instanceof Stat.NumericFor && count >= EXACT_TURNS;
    return limits.areOpen() ? Double.NaN : goesOn ? lastTurn : count;
  }

  @Override
  public Outcome outcomeAt(Site site, Operation operation, List<Address> addresses) {
    if (isTarget(site, operation)) {
      return fails ? Outcome.FAILS : Outcome.SUCCEEDS;
    }
    // A first try may stand before the loop, which then runs only if that has failed.
    Context context = walker().context();
    boolean isFirstTry =
        round == null
            && operation == request.operation()
            && context.isProtected()
            && circuit.findIn(context) == null
            && request.canReach(addresses.get(0));
    return isFirstTry ? Outcome.FAILS : Outcome.SUCCEEDS;
  }

  private boolean isTarget(Site site, Operation operation) {
    return site.equals(request.site()) && operation == request.operation();
  }

  @Override
  public boolean isDone(int steps) {
    isCutShort |= steps > maxSteps && !hasLeft;
    hasLeft |= round != null && !walker().context().isWithin(round);
    return isCutShort || hasLeft;
  }

  @Override
  public int exactRetries() {
    return EXACT_TURNS;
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
  public boolean seeksWaits() {
    return !isBetweenAttempts();
  }

  /** Whether the walk is in the circuit's own code, and not in what that protects. */
  private boolean isBetweenAttempts() {
    if (round == null) {
      return false;
    }
    for (Context link = walker().context(); link != null; link = link.parent()) {
      if (link == round) {
        return true;
      }
      if (link.kind() == Context.Kind.PCALL && link.site().equals(catcher.site())) {
        return false;
      }
    }
    return false;
  }

  /** The loop inside the circuit that a context stands in, if there is one. */
  private @Nullable Context innerLoop(Context context) {
    Context loop = null;
    for (Context link = context; link != null && link != round; link = link.parent()) {
      loop = link.kind().isLoop() ? link : loop;
    }
    return loop;
  }

  @Override
  public void onRequest(Effect.Request made, Values arguments, Values written) {
    Context context = made.context();
    if (!isTarget(made.site(), made.operation())) {
      return;
    }
    round = round == null ? circuit.findIn(context) : round;
    if (round == null || !context.isWithin(round)) {
      return;
    }
    Context loop = innerLoop(context);
    if (!circuit.isRecursion()
        && loop != null
        && lastAttempt != null
        && lastAttempt.isWithin(loop)) {
      return;
    }
    count++;
    lastAttempt = context;
    pauses.begin();
    variesKey |= !circuit.isRecursion() && Marks.has(made.keyMarks(), round.loopMark());
    if (count == 1 && readsInRound && made.operation() == Operation.SET) {
      increment = incrementIn(written.first());
    }
    for (Context link = context;
        count == 2 && link != null && link != round;
        link = link.parent()) {
      recursion =
          circuit.isRecursion() && link.function() == round.function() ? link.site() : recursion;
    }
  }

  @Override
  public Values onAnswer(Effect.Request made, Values results) {
    boolean isOwnRead =
        made.operation() == Operation.GET
            && request.operation() == Operation.SET
            && circuit.findIn(made.context()) != null
            && Transforms.sharedKey(made, request) != null;
    readsInRound |= isOwnRead;
    return isOwnRead ? results.marked(OLD) : results;
  }

  @Override
  public Value onValue(Expr expr, Value value) {
    usesNewId |= value.hasMark(NEW_ID) && walker().context().isInTransform();
    if (circuit.link().site().node() instanceof Stat.NumericFor loop
        && walker().site(expr).equals(new Site(circuit.link().site().unit(), loop.to()))) {
      lastTurn = value.number();
    }
    return value;
  }

  @Override
  public Value onThrow(Value error) {
    return error.marked(ERROR);
  }

  @Override
  public void onEffect(Effect effect) {
    if (effect instanceof Effect.Repeat) {
      goesRound |=
          round != null
              && (circuit.isRecursion()
                  ? effect.context().kind() == Context.Kind.CALL && effect.context().isWithin(round)
                  : effect.context() == round);
    } else if (effect instanceof Effect.Yield wait
        && wait.isSleep()
        && round != null
        && wait.context().isWithin(round)) {
      if (innerLoop(wait.context()) == null) {
        pauses.add(wait, round.isInLoop() && !circuit.isRecursion() ? round.loopMark() : 0);
      } else if (!Marks.has(wait.guardMarks(), Marks.BUDGET)) {
        pauses.addUnknown();
      }
    } else if (effect instanceof Effect.MissingCall && isBetweenAttempts()) {
      pauses.mayWait();
    }
  }

  @Override
  public Value onTest(Expr condition, Value value) {
    if (!isBetweenAttempts()) {
      return super.onTest(condition, value);
    }
    Site site = walker().site(condition);
    Node user = site.outline().parent(condition);
    looksAgain |= goesRound;
    inspectsError |= value.hasMark(ERROR) && user instanceof Stat;
    if (innerLoop(walker().context()) == null) {
      if (!value.hasMark(ERROR | Marks.BUDGET)) {
        limits.tested(site, value);
      }
      if (count == 1 && circuit.link().site().contains(site)) {
        exits.addAll(Exits.chosenBy(site, value));
      }
    }
    return value;
  }

  @Override
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    if (!isBetweenAttempts()) {
      return super.onOperation(node, operator, left, right, result);
    }
    if (!operator.isComparison()) {
      return result.marked(Pauses.COMPUTED);
    }
    if (innerLoop(walker().context()) == null && !result.hasMark(ERROR | Marks.BUDGET)) {
      limits.compared(walker().site(node), operator, left, right);
    }
    return result;
  }

  @Override
  public Value onIndex(Value base, Value key, Value result) {
    return Pauses.lookedUp(base, key, result);
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    super.onAssign(target, base, key, value);
    if (base.isVague() && value.hasMark(Pauses.COMPUTED)) {
      pauses.mayChange();
    }
  }

  @Override
  public Values onResults(Call call, Values results) {
    Context context = walker().context();
    if (Method.named(call.name()) == Method.NEW_GUID
        && circuit.findIn(context) != null
        && (!circuit.isRecursion() || context.isProtected())) {
      return results.marked(NEW_ID);
    }
    return pauses.returned(call, results, isBetweenAttempts());
  }
}
