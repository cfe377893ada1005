package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Frame;
import dev.saveproof.analyzer.value.Holder;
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
import dev.saveproof.grammar.tree.Stat;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A walk in which one {@code UpdateAsync} fails. If the game does something else when the transform
 * has run first than when it has not, it takes the transform's word for the write.
 */
final class LateFailure extends Plan {
  private static final long FLAG = Marks.spare(0);
  private static final long CAUGHT = Marks.spare(1);

  /** Where a transform sets a location, and in which call. */
  private record Setting(Site site, Context call) {}

  private final Site request;
  private final Outcome outcome;

  /** The attributes that the transform raises, which are down as long as it has not run. */
  private final Set<Location> flags;

  private final Map<Location, Setting> settings = new LinkedHashMap<>();

  /** What each location holds where its transform goes on to write. */
  private final Map<Location, Value> whenWriting = new HashMap<>();

  /** The places where the game acts after the failure, and the answers that it gives. */
  private final Set<Object> deeds = new HashSet<>();

  private final Set<Site> warnings = new HashSet<>();
  private int transformMark;
  private int attempts;
  private final int maxSteps;
  private boolean isCutShort;
  private boolean testsFailure;
  private @Nullable Site flag;
  private @Nullable Site use;

  private LateFailure(Effect.Request request, Outcome outcome, Set<Location> flags, int maxSteps) {
    this.maxSteps = maxSteps;
    this.flags = flags;
    this.request = request.site();
    this.outcome = outcome;
  }

  private static LateFailure walk(
      World world, Effect.Request request, Outcome outcome, Set<Location> flags, int maxSteps) {
    LateFailure plan = new LateFailure(request, outcome, flags, maxSteps);
    new Walker(world, plan).run(request.context().entry());
    return plan;
  }

  static @Nullable TrustedFlag trustedFlag(
      World world, Effect.Request request, LongWalks unfinished) {
    LateFailure late =
        walk(world, request, Outcome.FAILS_LATE, new HashSet<>(), unfinished.maxSteps());
    if (!late.isCutShort && (late.flag == null || late.use == null)) {
      return null;
    }
    LateFailure early =
        late.isCutShort ? late : walk(world, request, Outcome.FAILS, late.flags, late.maxSteps);
    if (early.isCutShort || late.flag == null || late.use == null) {
      unfinished.add(request.site());
      return null;
    }
    boolean hidesFailure =
        late.attempts < early.attempts || !late.warnings.containsAll(early.warnings);
    return !early.deeds.containsAll(late.deeds) || (hidesFailure && !late.testsFailure)
        ? new TrustedFlag(request, late.flag, late.use)
        : null;
  }

  @Override
  public Outcome outcomeAt(Site site, Operation operation, List<Address> addresses) {
    return site.equals(request) && operation == Operation.UPDATE ? outcome : Outcome.SUCCEEDS;
  }

  @Override
  public boolean isDone(int steps) {
    isCutShort |= steps > maxSteps;
    return isCutShort;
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
    return attempts == 0 && use == null;
  }

  private boolean isAfterFailure() {
    return attempts > 0 && !walker().context().isInTransform();
  }

  @Override
  public Values onTransform(Site site, List<Address> addresses, Values arguments) {
    transformMark = walker().memory().mark();
    settings.clear();
    whenWriting.clear();
    return arguments;
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    Context call = walker().context().inThread(Context.Kind.CALL);
    if (isAfterFailure()) {
      if (isLasting && value.canBeTruthy() && !value.hasMark(FLAG)) {
        deeds.add(site);
      }
    } else if (call != null
        && walker().context().isInTransform()
        && isOlderThanTransform(location.holder())) {
      settings.put(location, new Setting(site, call));

      FunctionThing function = Objects.requireNonNull(call.function());
      if (function.returns().isEmpty()) {
        whenWriting.merge(location, value, Value::or);
      }
    }
  }

  private boolean isOlderThanTransform(Holder holder) {
    if (holder instanceof Frame frame) {
      for (Context link = walker().context();
          link != null && link.kind() != Context.Kind.TRANSFORM;
          link = link.parent()) {
        if (link.function() == frame.function()) {
          return false;
        }
      }
      return true;
    }
    return !walker().memory().hasMadeSince(transformMark, holder);
  }

  /** Taking a flag to be up shows whether the transform writes then, or refuses to. */
  @Override
  public Value onValue(Expr expr, Value value) {
    if (settings.isEmpty() || !value.has(Atom.Basic.TRUE)) {
      return value;
    }
    Outline outline = walker().site(expr).outline();
    Object name = expr instanceof Expr.Field field ? field.name() : outline.variable(expr);
    for (Location location : settings.keySet()) {
      if (location.key().equals(name)) {
        return value.truthy();
      }
    }
    return value;
  }

  @Override
  public void onReturn(Site statement, Values values) {
    Context call = walker().context().inThread(Context.Kind.CALL);
    if (walker().context().isInTransform() && values.first().canBeTruthy()) {
      for (var setting : settings.entrySet()) {
        if (setting.getValue().call() == call) {
          Location location = setting.getKey();
          Value now = walker().memory().get(location.holder(), location.key());
          whenWriting.merge(location, now.without(Atom.Basic.UNTOUCHED), Value::or);
        }
      }
    } else if (isAfterFailure() && call != null && call.depth() == 1 && isAnswer(values)) {
      deeds.add(statement);
      if (values.first().single() instanceof Atom.Named item
          && item.thing() instanceof Thing.Standard decision) {
        deeds.add(
            decision
                .name()); // Such as PurchaseGranted, which one statement may choose among others.
      }
      use = use == null && values.first().hasMark(FLAG) ? statement : use;
    }
  }

  /** Whether a handler or an export tells its caller that all went well. */
  private boolean isAnswer(Values values) {
    return values.first().canBeTruthy() && !Marks.has(values.drop(1).marks(), CAUGHT);
  }

  @Override
  public void onRequest(Effect.Request made, Values arguments, Values written) {
    if (!made.site().equals(request)) {
      if (isAfterFailure()) {
        deeds.add(made.site());
      }
      return;
    }
    attempts++;
    for (var setting : settings.entrySet()) {
      Location location = setting.getKey();
      Value held = whenWriting.getOrDefault(location, Value.NONE);
      Value proof = held.canBeTruthy() ? held.truthy() : held;
      boolean isProof = made.storesValue() && !proof.isNone();
      walker()
          .memory()
          .set(location.holder(), location.key(), isProof ? proof.marked(FLAG) : Value.NIL);
      if (isProof && location.attribute() != null) {
        flags.add(location);
      }
      if (isProof && (flag == null || proof.is(Atom.Basic.TRUE))) {
        flag = setting.getValue().site();
      }
    }
    settings.clear();
  }

  @Override
  public Value onRead(Location location, Value value) {
    return outcome == Outcome.FAILS && flags.contains(location) && value.canBeFalsy()
        ? value.falsy()
        : value;
  }

  @Override
  public Value onTest(Expr condition, Value value) {
    if (isAfterFailure()) {
      testsFailure |= value.hasMark(CAUGHT);
      use = use == null && value.hasMark(FLAG) ? walker().site(condition) : use;
    }
    return value;
  }

  @Override
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    if (isAfterFailure()
        && node instanceof Stat.CompoundAssign
        && operator == BinaryOperator.ADD
        && right.hasMark(FLAG)) {
      deeds.add(walker().site(node));
      use = use == null ? walker().site(node) : use;
    }
    // What is not known of the flag may be a reason for refusing, which a write does not give.
    boolean isGuess =
        isAfterFailure() && left.hasMark(FLAG) && left.isVague() && right.has(Atom.Text.class);
    return isGuess && operator.isComparison()
        ? Value.of(operator == BinaryOperator.NOT_EQUAL)
        : result;
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    if (isAfterFailure() && value.canBeTruthy() && !base.hasMark(FLAG) && !base.has(Obj.class)) {
      deeds.add(target);
    }
  }

  @Override
  public void onCall(Call call) {
    Site site = call.site();
    if (!isAfterFailure() || !(site.parent() instanceof Stat.CallStatement)) {
      return;
    }
    if (call.name().equals("warn") || call.name().equals("error") || call.name().equals("Kick")) {
      warnings.add(site);
    } else if (call.method() != null || call.name().isEmpty()) {
      deeds.add(site);
    }
  }

  @Override
  public Values onResults(Call call, Values results) {
    boolean isCaught =
        attempts > 0
            && results.first().is(Atom.Basic.FALSE)
            && (call.name().endsWith("pcall") || call.name().equals("await"));
    return isCaught ? results.marked(CAUGHT) : results;
  }
}
