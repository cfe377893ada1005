package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.grammar.tree.Expr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Notes what a handler assigns, and lets a second walk start from that, as a call that comes right
 * after would.
 */
abstract class RepeatedCall extends Plan {
  /** From a place that the handler itself changes. */
  static final long CHANGED = Marks.spare(2);

  /** A flag that is held for this long is a rate limit. */
  private static final double PAUSE_SECONDS = 0.5;

  private final Map<Object, Value> before;
  private final Map<Object, Value> assigned = new HashMap<>();
  private final Map<Object, Value> late = new HashMap<>();
  private final Set<Context> paused = new HashSet<>();

  RepeatedCall(Map<Object, Value> before) {
    this.before = before;
  }

  /** Whether this call or the one before it has assigned something of a name. */
  boolean hasAssigned(String name) {
    return before.containsKey(name) || assigned.containsKey(name);
  }

  @Override
  public void onEffect(Effect effect) {
    if (effect instanceof Effect.Yield wait
        && wait.isPause()
        && !(wait.seconds() < PAUSE_SECONDS)) {
      paused.add(wait.context().thread());
    }
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    boolean isOwn = base.single() instanceof Obj obj && walker().memory().owns(obj);
    if (!isOwn && (target.node() instanceof Expr.Field || target.node() instanceof Expr.Index)) {
      assign(slotOf(target.unit(), (Expr) target.node()), value);
    }
  }

  /** What the call after this one would find. */
  Map<Object, Value> leftovers() {
    Map<Object, Value> left = new HashMap<>(late);
    assigned.forEach(
        (slot, first) -> {
          // A flag counts as held if any path keeps it: the others are those that failed.
          boolean isKept =
              walker().noted(slot).has(first.canBeTruthy() ? Atom.Basic.TRUE : Atom.Basic.FALSE);
          left.put(slot, isKept ? first : Value.EITHER);
        });
    return left;
  }

  boolean isPaused(Context context) {
    for (Context link = context; link != null; link = link.parent()) {
      if (paused.contains(link)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean interleaves() {
    return false;
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    if (isLasting && (location.key() instanceof Variable || location.attribute() != null)) {
      assign(location.key(), value);
    }
  }

  /** After a pause, only what the handler has not assigned before counts: the rest is a release. */
  void assign(Object slot, Value value) {
    if (isPaused(walker().context())) {
      late.putIfAbsent(slot, value);
    } else {
      assigned.putIfAbsent(slot, value);
      walker().note(slot, Value.of(value.canBeTruthy()));
    }
  }

  @Override
  public Value onValue(Expr expr, Value value) {
    boolean isMember = expr instanceof Expr.Field || expr instanceof Expr.Index;
    return isMember && !before.isEmpty()
        ? leftBehind(slotOf(walker().site(expr).unit(), expr), value)
        : value;
  }

  @Override
  public Value onRead(Location location, Value value) {
    return location.key() instanceof Variable || location.attribute() != null
        ? leftBehind(location.key(), value)
        : value;
  }

  private Value leftBehind(Object slot, Value value) {
    Value left = before.get(slot);
    if (left == null) {
      return value;
    }
    // The first walk's objects are not this one's, so only its flags carry over.
    Value now =
        assigned.containsKey(slot) || (left.has(Atom.Basic.TRUE) && left.canBeFalsy())
            ? value
            : !left.canBeTruthy() || left.is(Atom.Basic.TRUE)
                ? left.unmarked(-1L)
                : value.canBeTruthy() ? value.truthy() : Value.SOME;
    return now.marked(value.marks() | CHANGED);
  }

  /**
   * The saved tables and the instances of a place have no identity in a walk, so their fields go by
   * name.
   */
  private static String slotOf(Unit unit, Expr member) {
    String name = Names.of(unit.outline(), member);
    return name.equals("Value")
        ? Names.of(unit.outline(), Objects.requireNonNull(Syntax.objectOf(member))) + ".Value"
        : name;
  }
}
