package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Plan;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows the stored value through a walk, and notes what depends on it and what is added to it.
 */
public class StoredUse extends Plan {
  /** From the stored value. */
  protected static final long OLD = Marks.spare(0);

  /** From adding something to the stored value. */
  private static final long SUM = Marks.spare(1);

  /** As {@link #SUM}, where that is anything but a plain 1. */
  private static final long AMOUNT = Marks.spare(2);

  private final Set<String> testedFields = new HashSet<>();
  private final Set<String> testedEntries = new HashSet<>();
  private @Nullable Site sum;
  private @Nullable Site increment;
  private boolean isAmount;
  private boolean seeksSign;
  private boolean comparesOrder;
  private boolean keepsExtreme;
  private boolean setsField;
  private @Nullable Site change;

  /** Where the stored value was first changed in place. */
  protected final @Nullable Site change() {
    return change;
  }

  /** Whether the stored value is compared with something that is not written out. */
  protected final boolean comparesStored() {
    return seeksSign || comparesOrder || keepsExtreme || !testedEntries.isEmpty();
  }

  /** How a value that is written adds to the stored one, if it does. */
  protected final @Nullable Increment incrementIn(Value written) {
    long marks = walker().deepMarks(written);
    Site site =
        increment != null && Marks.has(marks, OLD) ? increment : Marks.has(marks, SUM) ? sum : null;
    return site == null
        ? null
        : new Increment(
            site,
            !isAmount && !Marks.has(marks, AMOUNT),
            seeksSign || !testedEntries.isEmpty() || (comparesOrder && setsField));
  }

  @Override
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    if (left.hasMark(OLD) == right.hasMark(OLD)) {
      return operator.isComparison() ? result.unmarked(SUM | AMOUNT) : result;
    }
    Value other = left.hasMark(OLD) ? right : left;
    if (operator.isComparison()) {
      seeksSign |= operator.isEquality() && !isLiteral(other);
      comparesOrder |= operator.isOrdering() && (!isLiteral(other) || result.hasMark(Marks.CLOCK));
      return result.unmarked(SUM | AMOUNT);
    }
    boolean isTotalling = right.hasMark(OLD) && right.hasMark(Marks.LOOPS);
    boolean adds =
        (operator == BinaryOperator.ADD && other.number() != 0 && !isTotalling)
            || (operator == BinaryOperator.SUBTRACT && left.hasMark(OLD))
            || (operator == BinaryOperator.CONCAT && left.hasMark(OLD) && !isLiteral(right));
    if (!adds) {
      return result;
    }
    sum = walker().site(node);
    return result.marked(other.number() == 1 ? SUM : SUM | AMOUNT);
  }

  private static boolean isLiteral(Value value) {
    Atom only = value.single();
    return only instanceof Atom.Text text
        ? Patterns.isConstant(text.pattern())
        : only != null && only != Atom.Basic.SOME;
  }

  @Override
  public Value onTest(Expr condition, Value value) {

    boolean isDefault =
        walker().site(condition).outline().parent(condition) instanceof Expr.Binary either
            && either.operator() == BinaryOperator.OR
            && (either.right() instanceof Expr.Num || either.right() instanceof Expr.Table);
    if (value.hasMark(OLD) && !isDefault) {
      noteLookUp(condition);
    }
    return value;
  }

  /** As in {@code seen[id]}, {@code not record.claimed} or {@code seen[id] == nil}. */
  private void noteLookUp(Expr expr) {
    Expr tested = Expr.ungrouped(expr);
    Variable variable = walker().site(tested).outline().variable(tested);
    Expr definition = variable == null || variable.isGlobal() ? null : variable.definition();
    if (tested instanceof Expr.Unary not) {
      noteLookUp(not.operand());
    } else if (tested instanceof Expr.Binary binary) {
      if (binary.right() instanceof Expr.Nil || binary.right() instanceof Expr.Bool) {
        noteLookUp(binary.left());
      } else if (!binary.operator().isComparison()) {
        noteLookUp(binary.right());
      }
    } else if (tested instanceof Expr.Field field) {
      testedFields.add(field.name());
    } else if (definition != null) {
      noteLookUp(definition);
    } else if (tested instanceof Expr.Index) {
      testedEntries.add(Excerpts.quote(walker().site(tested), "entry"));
    } else {
      seeksSign |= Syntax.isCall(tested);
    }
  }

  @Override
  public void onCall(Call call) {
    boolean isOnStored = call.arguments().first().hasMark(OLD);
    if (isOnStored && Builtin.named(call.name()) == Builtin.FIND) {
      seeksSign = true;
    } else if (call.name().equals("math.max") || call.name().equals("math.min")) {
      keepsExtreme |=
          Marks.has(call.arguments().marks(), OLD)
              && !isLiteral(call.arguments().first())
              && !isLiteral(call.arguments().get(1));
    } else if (isOnStored && Builtin.named(call.name()) == Builtin.REMOVE) {
      change = change == null ? call.site() : change;
    }
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    if (!base.hasMark(OLD)) {
      return;
    }
    change = change == null ? target : change;
    if (value.hasMark(SUM)
        || (value.single() instanceof Obj table && walker().memory().keys(table).isEmpty())) {
      testedEntries.remove(Excerpts.quote(target, "")); // That test was for a default.
    }
    boolean appends = Syntax.isCall(target.node()) || key.hasMark(SUM);
    if (appends || value.hasMark(SUM)) {
      boolean isMore = appends || value.hasMark(AMOUNT);
      increment = increment == null || (isMore && !isAmount) ? target : increment;
      isAmount |= isMore;
    } else {
      setsField |= !value.hasMark(OLD);
      seeksSign |= value.is(Atom.Basic.TRUE) && testedFields.contains(key.pattern());
    }
  }
}
