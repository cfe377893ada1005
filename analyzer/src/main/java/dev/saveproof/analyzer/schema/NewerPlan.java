package dev.saveproof.analyzer.schema;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Visit;
import dev.saveproof.analyzer.save.VisitPlan;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A visit by a player whose save has a version above any that this code knows. */
final class NewerPlan extends VisitPlan {
  private static final double NEWER = 1_000_000;
  private static final int MAX_STARTS = 6;

  /** From that version. */
  private static final long VERSION = Marks.spare(0);

  /** From a read of the save that follows the load. */
  private static final long FRESH = Marks.spare(1);

  /** The first write that replaces the newer save's data. */
  SaveSchema.@Nullable Downgrade downgrade;

  /** The last test of the version. */
  @Nullable Site test;

  /** Whether a test of the version can go either way. */
  boolean isInDoubt;

  /** Whether the field counts writes, and so is no schema's version. */
  boolean isCounter;

  private final PlayerSave save;
  private final String field;
  private final Value version;
  private final Set<Atom> stamped = Collections.newSetFromMap(new IdentityHashMap<>());
  private @Nullable Site stamp;
  private Value lastWritten = Value.NIL;
  private boolean hasLoaded;
  private boolean isPlaying;
  private boolean putsDataInStored;

  NewerPlan(Analysis analysis, PlayerSave save, String field, boolean isText) {
    super(analysis, save);
    this.save = save;
    this.field = field;
    version = (isText ? Value.of("1000000") : Value.of(NEWER)).marked(VERSION);
    Visit visit = Visit.join(this);
    List<Context> starts = visit.laterStarts();
    for (Context start : starts.subList(0, Math.min(starts.size(), MAX_STARTS))) {
      boolean isRoutine =
          start.parent() != null
              || List.of(Trigger.LEAVE, Trigger.CLOSE, Trigger.FRAME, save.loads().get(0).trigger())
                  .contains(start.entry().trigger());
      if (isRoutine && downgrade == null) {
        visit.tryOut(start);
      }
    }
  }

  private boolean isLater() {
    return isPlaying || !setsUp();
  }

  @Override
  public Value stored(List<Address> addresses) {
    putsDataInStored = false;
    return isAboutSave(addresses)
        ? Value.SOME.marked(isLater() ? FRESH : Marks.LOADED)
        : Value.UNKNOWN;
  }

  @Override
  public Values onTransform(Site request, List<Address> addresses, Values arguments) {
    return Values.of(arguments.first(), arguments.first());
  }

  @Override
  public Values onAnswer(Effect.Request request, Values results) {
    if (!request.operation().reads() || !request.canReach(save.address())) {
      return results;
    }
    hasLoaded = true;
    Value value = request.operation() == Operation.UPDATE ? lastWritten : results.first();
    return Values.of(value, Value.SOME.marked(results.first().marks()));
  }

  @Override
  public void onEffect(Effect effect) {
    isPlaying |=
        hasLoaded && effect instanceof Effect.Yield wait && wait.isSleep() && wait.seconds() >= 10;
    isInDoubt |= effect instanceof Effect.Gap;
  }

  @Override
  public Value onIndex(Value base, Value key, Value result) {
    if (isNewer(key) && !base.isVague()) {
      return Value.NIL.marked(VERSION);
    }
    if (!key.pattern().equals(field) || !isNewerSave(base)) {
      return result;
    }
    walker().focus();
    Value assigned = walker().noted(field);
    return base.hasMark(FRESH) || !base.isVague() || assigned.has(Atom.Basic.NIL)
        ? version
        : assigned;
  }

  private boolean isNewer(Value value) {
    return value.is(version.atoms().get(0));
  }

  @Override
  public void onCall(Call call) {
    if (call.name().equals("assert")) {
      onTest((Expr) call.site().node(), call.arguments().first());
    }
  }

  @Override
  public Values onResults(Call call, Values results) {
    return call.name().equals("table.find") && isNewer(call.arguments().get(1))
        ? Values.of(Value.NIL.marked(VERSION))
        : results;
  }

  /** The stored table itself, or a copy that took its entries one by one. */
  private boolean isNewerSave(Value base) {
    if (base.isVague()) {
      return base.hasMark(Marks.LOADED | FRESH);
    }
    for (Atom atom : base.atoms()) {
      if (atom instanceof Obj copy
          && !stamped.contains(copy)
          && walker().memory().get(copy, Obj.REST).hasMark(Marks.LOADED | FRESH)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    putsDataInStored |= base.hasMark(FRESH) && Marks.has(walker().deepMarks(value), Marks.LOADED);
    if (!key.pattern().equals(field) || key.hasMark(Marks.LOOPS)) {
      return;
    }
    isCounter |= value.number() == NEWER + 1;
    stamped.addAll(base.atoms());
    if (base.isVague() && base.hasMark(Marks.LOADED)) {
      walker().note(field, value.truthy());
    }
    if (stamp == null
        && !value.hasMark(VERSION)
        && Marks.has(walker().deepMarks(base), Marks.LOADED | FRESH)) {
      stamp = target;
    }
  }

  /** Whatever this build compares the version with is lower. */
  @Override
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    boolean isLeft = isNewer(left);
    Value other = isLeft ? right : left;
    if (!(isLeft || isNewer(right)) || other.hasMark(VERSION | Marks.LOADED | FRESH)) {
      return result;
    }
    return switch (operator) {
      case GREATER, GREATER_EQUAL -> Value.of(isLeft).marked(VERSION);
      case LESS, LESS_EQUAL -> Value.of(!isLeft).marked(VERSION);
      case EQUAL, NOT_EQUAL -> Value.of(operator == BinaryOperator.NOT_EQUAL).marked(VERSION);
      default -> result;
    };
  }

  @Override
  public Value onTest(Expr condition, Value value) {
    if (value.hasMark(VERSION)) {
      isInDoubt |= value.canBeTruthy() && value.canBeFalsy();
      test = walker().site(condition);
    }
    // Once decided, it must not make the rest of an `and` look like a test of the version.
    return value.has(version.atoms().get(0)) ? value : value.unmarked(VERSION);
  }

  @Override
  public void onRequest(Effect.Request request, Values arguments, Values written) {
    lastWritten = written.first();
    if (!request.writes(save.address()) || !save.isSavedBy(request)) {
      return;
    }
    isCounter |= walker().index(lastWritten, Value.of(field)).has(new Atom.Num(NEWER + 1));
    boolean replacesData =
        !lastWritten.hasMark(FRESH)
            || putsDataInStored
            || Marks.has(walker().deepMarks(lastWritten), Marks.LOADED);
    if (downgrade == null && replacesData && (isLater() || stamp != null)) {
      downgrade = new SaveSchema.Downgrade(request, stamp);
    }
  }
}
