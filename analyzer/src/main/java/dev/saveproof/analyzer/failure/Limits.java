package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tests between the attempts of a retry that can end it although every attempt fails. */
final class Limits {
  private final Map<Site, Value> firstOutcomes = new HashMap<>();
  private final Map<Site, double[]> firstOperands = new HashMap<>();
  private @Nullable Site counter;
  private boolean exist;
  private boolean areOpen;
  private boolean boundSomethingElse;

  boolean exist() {
    return exist;
  }

  /** Whether one is a deadline, or a count that is not known. */
  boolean areOpen() {
    return areOpen;
  }

  /** Whether a number that changes is compared, and only a variable changes because of it. */
  boolean boundSomethingElse() {
    return boundSomethingElse;
  }

  @Nullable Site counter() {
    return counter;
  }

  void compared(Site comparison, BinaryOperator operator, Value left, Value right) {
    double[] now = {left.number(), right.number()};
    double[] first = firstOperands.putIfAbsent(comparison, now);
    boolean isLeftCounted = first != null && differ(first[0], now[0]);
    boolean isCounted = isLeftCounted || (first != null && differ(first[1], now[1]));
    boolean isOrdering = operator.isOrdering();
    boolean isOpen =
        (Double.isNaN(now[0]) || Double.isNaN(now[1]))
            && (isCounted || (first == null && (isOrdering || now[0] > 1 || now[1] > 1)));
    if (!isCounted && !isOpen) {
      return;
    }
    if (!canEnd(comparison)) {
      boundSomethingElse |= isOrdering && isInAssignment(comparison);
      return;
    }
    exist = true;
    areOpen |= isOpen;
    if (isCounted && counter == null && comparison.node() instanceof Expr.Binary binary) {
      counter = new Site(comparison.unit(), isLeftCounted ? binary.left() : binary.right());
    }
  }

  private static boolean differ(double first, double second) {
    return !Double.isNaN(first) && !Double.isNaN(second) && first != second;
  }

  /** A flag in shared memory, such as one for shutdown, is neither a count nor a deadline. */
  void tested(Site condition, Value value) {
    Value first = firstOutcomes.putIfAbsent(condition, value);
    boolean isOpen =
        value.canBeTruthy()
            && value.canBeFalsy()
            && (!value.hasMark(Marks.MEMORY) || value.hasMark(Pauses.COMPUTED));
    boolean hasTurned = first != null && first.canBeTruthy() != value.canBeTruthy();
    exist |= (isOpen || hasTurned) && condition.parent() instanceof Stat && canEnd(condition);
  }

  /** Whether the circuit's own code takes another way here than in another walk. */
  boolean steerOtherwiseThan(Limits other, Circuit circuit) {
    for (var test : firstOutcomes.entrySet()) {
      Value mine = test.getValue();
      Value theirs = other.firstOutcomes.get(test.getKey());
      if (theirs != null
          && (mine.canBeTruthy() != theirs.canBeTruthy()
              || mine.canBeFalsy() != theirs.canBeFalsy())
          && (circuit.isRecursion() || circuit.link().site().contains(test.getKey()))
          && canEnd(test.getKey())) {
        return true;
      }
    }
    return false;
  }

  /** Anything may, but a condition that only chooses what to log or how long to wait. */
  private static boolean canEnd(Site test) {
    Node user = userOf(test);
    if (user instanceof Stat.If branch) {
      for (Block block : Block.within(branch)) {
        for (Stat statement : block.statements()) {
          if (!isAside(statement, test.outline())) {
            return true;
          }
        }
      }
      return false;
    }
    return !(user instanceof Stat.CallStatement call && isAside(call, test.outline()));
  }

  private static @Nullable Node userOf(Site test) {
    Node user = test.node();
    while (user instanceof Expr) {
      user = test.outline().parent(user);
    }
    return user;
  }

  private static boolean isInAssignment(Site test) {
    for (Block block : Block.within(Objects.requireNonNull(userOf(test)))) {
      for (Stat statement : block.statements()) {
        if (!(statement instanceof Stat.CallStatement)) {
          return true;
        }
      }
    }
    return userOf(test) instanceof Stat.CallStatement;
  }

  private static boolean isAside(Stat statement, Outline outline) {
    if (statement instanceof Stat.Assign assign) {
      Expr value = assign.values().get(0);
      return Syntax.isCall(value) ? outline.mentions(value, "math") : !(value instanceof Expr.Bool);
    }
    if (statement instanceof Stat.CallStatement only && only.call() instanceof Expr.Call call) {
      String name =
          call.callee() instanceof Expr.Global global
              ? global.name()
              : String.valueOf(outline.memberName(call.callee()));
      return Builtin.named(name) == Builtin.LOG || Builtin.named(name) == Builtin.SLEEP;
    }
    return statement instanceof Stat.CompoundAssign;
  }
}
