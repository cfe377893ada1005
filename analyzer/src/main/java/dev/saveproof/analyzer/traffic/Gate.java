package dev.saveproof.analyzer.traffic;

import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.origin.Guard;
import dev.saveproof.analyzer.origin.Ingredients;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.List;

/** What the conditions between a timer and its request do to the period. */
final class Gate {
  private final Origins origins;
  private double minSeconds;
  private double everyNthTurn = 1;
  private Recurring.When when = Recurring.When.ALWAYS;
  private boolean isPerPlayer;
  private boolean isRandom;

  Gate(Origins origins, List<Guard> guards) {
    this.origins = origins;
    for (Guard guard : guards) {
      boolean isRoutine =
          (guard.isRoutine(origins) && !Guard.isCleared(origins, guard.condition()))
              || isBookkeeping(guard)
              || asksForPlayers(guard);
      if (!isRoutine && !countsTurns(guard) && !awaitsTime(guard)) {
        boolean isChange = asksForChanges(guard) && when != Recurring.When.SOMETIMES;
        when = isChange ? Recurring.When.AFTER_CHANGES : Recurring.When.SOMETIMES;
      }
    }
  }

  /** The seconds between requests, given those between turns. */
  double period(double seconds) {
    return minSeconds > seconds ? minSeconds : seconds * everyNthTurn;
  }

  boolean isTimed() {
    return minSeconds > 0 || everyNthTurn != 1;
  }

  Recurring.When when() {
    return when;
  }

  /** Whether the time that it goes by is kept in a table, and so may be each player's own. */
  boolean isPerPlayer() {
    return isPerPlayer;
  }

  boolean isRandom() {
    return isRandom;
  }

  /** A flag of the saving code's own: that a player's load worked, or no save is under way. */
  private boolean isBookkeeping(Guard guard) {
    Term flag = guard.condition();
    List<Origin> values = new ArrayList<>(origins.of(flag));
    for (Origin read : List.copyOf(values)) {
      for (Term assigned : origins.instances().assignedTo(read)) {
        values.addAll(origins.of(assigned));
      }
    }
    Expr.Function own = flag.outline().owner(flag.node());
    for (Origin value : values) {
      if (value.written() instanceof Expr.Bool bool && bool.value()) {
        FunctionThing raiser = origins.flow().owner(value.site());
        boolean isOwn = raiser.site().equals(flag.at(own).site());
        // One that its own function holds up through a wait is a rate limit.
        if (guard.isTruthy()
            ? !isOwn && !(flag.node() instanceof Expr.LocalRef) && mentionsLoad(raiser)
            : isOwn ? !raiser.mentions("wait", "delay") : mentionsLoad(raiser)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean mentionsLoad(FunctionThing function) {
    return !function.isScript() && function.mentions(Operation.GET.method());
  }

  /** As in {@code #Players:GetPlayers() > 0}. */
  private boolean asksForPlayers(Guard guard) {
    if (!(guard.condition().node() instanceof Expr.Binary test
            && test.left() instanceof Expr.Unary count)
        || !asksForChanges(guard)) {
      return false;
    }
    List<Origin> lists = origins.of(guard.condition().at(count.operand()));
    return lists.size() == 1 && Turn.isPlayerList(lists.get(0));
  }

  /** As in {@code ticks % 60 == 0}. */
  private boolean countsTurns(Guard guard) {
    Expr.Binary equality = guard.equality();
    if (equality == null
        || !(Expr.ungrouped(equality.left()) instanceof Expr.Binary remainder)
        || remainder.operator() != BinaryOperator.MODULO) {
      return false;
    }
    everyNthTurn *=
        origins.number(guard.condition().at(remainder.right()))
            / stepOf(guard.condition().at(remainder.left()));
    isPerPlayer |=
        !(equality.right() instanceof Expr.Num) || !(remainder.left() instanceof Expr.LocalRef);
    return true;
  }

  /** What each turn adds to a count, or NaN. */
  private double stepOf(Term count) {
    for (Origin origin : origins.of(count)) {
      if (origin.operator() == BinaryOperator.ADD) {
        return origins.number(Ingredients.operands(origins, origin).get(1));
      }
    }
    return Double.NaN;
  }

  /** As in {@code os.clock() - last >= 60}, or the same of a sum of frames or of turns. */
  private boolean awaitsTime(Guard guard) {
    Expr.Binary ordering = guard.ordering();
    if (ordering == null) {
      return false;
    }
    Term elapsed = guard.condition().at(guard.isLeftLesser() ? ordering.right() : ordering.left());
    double bound =
        origins.number(
            guard.condition().at(guard.isLeftLesser() ? ordering.left() : ordering.right()));
    boolean isTime = false;
    for (Origin part : origins.ingredients(elapsed)) {
      isTime |= part.isTime();
      isRandom |= part.isRandom();
      for (Term read : part.reads()) {
        isPerPlayer |= read.node() instanceof Expr.Index;
      }
    }
    if (isTime && bound > 0) {
      minSeconds = Math.max(minSeconds, bound);
    } else if (isTime) {
      everyNthTurn = Double.NaN; // A deadline that is worked out elsewhere.
    } else if (bound > 1 && Guard.isCleared(origins, elapsed)) {
      everyNthTurn *= bound / stepOf(elapsed);
      return true;
    }
    return isTime;
  }

  /** A flag or an amount that the timer's own code clears, or a table that is not empty. */
  private boolean asksForChanges(Guard guard) {
    Term condition = guard.condition();
    if (condition.node() instanceof Expr.Binary comparison) {
      return guard.equality() == null
          && origins.number(condition.at(comparison.right())) == 0
          && (guard.ordering() == null || !guard.isLeftLesser());
    }
    return guard.isTruthy()
        && (Syntax.isCallOf(condition.node(), "next") || Guard.isCleared(origins, condition));
  }
}
