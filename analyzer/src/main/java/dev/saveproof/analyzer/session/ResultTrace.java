package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows what a read returns, through variables and back up the calls that led to it. Whatever it
 * does not understand counts as a use.
 */
final class ResultTrace {
  private final Effect.Request read;
  private final Set<List<Object>> followed = new HashSet<>();
  private @Nullable DroppedLoad last;

  ResultTrace(Effect.Request read) {
    this.read = read;
  }

  /** Null if the value is used. */
  @Nullable DroppedLoad dropped() {
    // In pcall(store.GetAsync, ...), the request's call is the pcall's.
    return isResultUsed(read.site(), 0, read.context()) ? null : last;
  }

  /**
   * Whether the result at a position of a call is used, after the pcalls that the call's site
   * stands for.
   */
  private boolean isResultUsed(Site call, int position, Context inside) {
    Context context = inside;
    int shifted = position;
    while (context.site().equals(call) && context.kind() != Context.Kind.CALL) {
      Context parent = context.parent();
      if (context.kind() != Context.Kind.PCALL || parent == null) {
        return true;
      }
      shifted++;
      context = parent;
    }
    return !Syntax.isCall(call.node()) || isUsed(call.unit(), (Expr) call.node(), shifted, context);
  }

  private boolean isUsed(Unit unit, Expr expr, int position, Context context) {
    Node parent = unit.outline().parent(expr);
    if (parent instanceof Stat.CallStatement) {
      return lost(unit, expr, DroppedLoad.Reason.NOT_TAKEN);
    }
    if (parent instanceof Stat.Declare declare) {
      int index = indexOf(declare.values(), expr, position);
      return index < declare.locals().size()
          ? isDeclarationUsed(unit, declare, index, position > 0, context)
          : lost(
              unit,
              expr,
              position > 0 ? DroppedLoad.Reason.FLAG_TAKEN : DroppedLoad.Reason.NOT_TAKEN);
    }
    if (parent instanceof Stat.Assign assign && indexOf(assign.values(), expr, 0) >= 0) {
      return isAssignmentUsed(unit, assign, expr, position, context);
    }
    if (parent instanceof Stat.Return statement) {
      return isReturnUsed(unit, statement, indexOf(statement.values(), expr, position), context);
    }
    if (position > 0) {
      return isLastArgument(parent, expr)
          || parent instanceof Expr.Table
          || lost(unit, expr, DroppedLoad.Reason.FLAG_TAKEN);
    }
    if (parent instanceof Expr.Group
        || (parent instanceof Expr.Binary either && either.operator() == BinaryOperator.OR)) {
      return isUsed(unit, (Expr) parent, 0, context);
    }
    return !isOnlyLogged(unit.outline(), expr);
  }

  private boolean isDeclarationUsed(
      Unit unit, Stat.Declare declare, int index, boolean followsFlag, Context context) {
    Outline outline = unit.outline();
    Variable variable = outline.variable(declare.locals().get(index));
    if (followsFlag
        && areSwapped(outline, outline.variable(declare.locals().get(index - 1)), variable)) {
      return lost(unit, declare, DroppedLoad.Reason.FLAG_TAKEN);
    }
    Variable flag =
        index == 1 && Builtin.calledByName(declare.values().get(0)) == Builtin.PCALL
            ? outline.variable(declare.locals().get(0))
            : null;
    return declare.isExported() || isRead(unit, variable, flag, declare, context);
  }

  /** Whether a use stands where a pcall has failed, so that it is of the error and not the data. */
  private static boolean followsFailure(Outline outline, Expr use, Variable flag) {
    for (Node node = use; node != null; node = outline.parent(node)) {
      if (node instanceof Stat.If branch) {
        Expr test = branch.clauses().get(0).condition();
        Block first = branch.clauses().get(0).body();
        if (test instanceof Expr.Unary not
            ? outline.variable(not.operand()) == flag && first.contains(use)
            : outline.variable(test) == flag && use.start() >= first.end()) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * {@code local data, ok = pcall(...)}: the value is only tested, and the flag is indexed or given
   * a default.
   */
  private static boolean areSwapped(Outline outline, Variable flag, Variable value) {
    for (Expr use : value.reads()) {
      Node user = outline.parent(use);
      while (user instanceof Expr.Unary
          || (user instanceof Expr.Binary both && both.operator() == BinaryOperator.AND)) {
        user = outline.parent(user);
      }
      if (!(user instanceof Stat.If) && !isOnlyLogged(outline, use)) {
        return false;
      }
    }
    for (Expr use : flag.reads()) {
      Node user = outline.parent(use);
      if (user instanceof Expr.Field
          || (user instanceof Expr.Binary either
              && either.operator() == BinaryOperator.OR
              && (either.right() instanceof Expr.Table || either.right() instanceof Expr.Num))) {
        return true;
      }
    }
    return false;
  }

  private boolean isAssignmentUsed(
      Unit unit, Stat.Assign assign, Expr expr, int position, Context context) {
    int index = indexOf(assign.values(), expr, position);
    if (index >= assign.targets().size()) {
      return lost(
          unit, expr, position > 0 ? DroppedLoad.Reason.FLAG_TAKEN : DroppedLoad.Reason.NOT_TAKEN);
    }
    Variable variable = unit.outline().variable(assign.targets().get(index));
    if (variable == null) {
      return true;
    }
    Expr replacing = replacingTarget(unit.outline(), assign, variable);
    return replacing == null
        ? isRead(unit, variable, null, assign, context)
        : lost(unit, replacing, DroppedLoad.Reason.OVERWRITTEN);
  }

  /** The second target in {@code ok, data = pcall(function() data = ... end)}. */
  private static @Nullable Expr replacingTarget(
      Outline outline, Stat.Assign inner, Variable variable) {
    Expr.Function function = outline.owner(inner);
    return function.body().statements().size() == 1
            && outline.routine(function).returns().isEmpty()
            && outline.parent(function) instanceof Expr.Call call
            && Builtin.calledByName(call) == Builtin.PCALL
            && outline.parent(call) instanceof Stat.Assign outer
            && outer.targets().size() == 2
            && outline.variable(outer.targets().get(1)) == variable
        ? outer.targets().get(1)
        : null;
  }

  private boolean isReturnUsed(Unit unit, Stat.Return statement, int position, Context context) {
    Expr.Function function = unit.outline().owner(statement);
    for (Context link = context; link != null; link = link.parent()) {
      FunctionThing called = link.function();
      if (called != null && called.unit() == unit && called.syntax().id() == function.id()) {
        Context caller = link.parent();
        return caller == null
            || caller.kind() == Context.Kind.ENTRY
            || isResultUsed(link.site(), position, caller);
      }
    }
    return true;
  }

  private boolean isRead(
      Unit unit, Variable variable, @Nullable Variable flag, Stat written, Context context) {
    if (!followed.add(List.of(variable, context))) {
      return false;
    }
    lost(unit, written, DroppedLoad.Reason.NEVER_READ);
    if (variable.name().startsWith("_")) {
      return true;
    }
    for (Expr use : variable.reads()) {
      boolean isError =
          flag != null && flag.writes().size() == 1 && followsFailure(unit.outline(), use, flag);
      if (!isError && isUsed(unit, use, 0, context)) {
        return true;
      }
    }
    return false;
  }

  private boolean lost(Unit unit, Node node, DroppedLoad.Reason reason) {
    last = new DroppedLoad(read, new Site(unit, node), reason);
    return false;
  }

  /**
   * Where the result at a position of an expression lands in a list; past its end if it is cut off.
   */
  private static int indexOf(List<Expr> values, Expr expr, int position) {
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i).id() == expr.id()) {
        return position == 0 || i == values.size() - 1 ? i + position : Integer.MAX_VALUE / 2;
      }
    }
    return -1;
  }

  private static boolean isLastArgument(@Nullable Node parent, Expr expr) {
    List<Expr> arguments =
        parent != null && Syntax.isCall(parent) ? Syntax.arguments((Expr) parent) : List.of();
    return !arguments.isEmpty() && arguments.get(arguments.size() - 1).id() == expr.id();
  }

  /** Whether an expression only goes into a message, or decides nothing but messages. */
  private static boolean isOnlyLogged(Outline outline, Expr expr) {
    Node user = outline.parent(expr);
    while (user instanceof Expr.Binary
        || user instanceof Expr.Unary
        || user instanceof Expr.Group
        || user instanceof Expr.Interpolation
        || user instanceof Expr.Field
        || (user != null && Builtin.calledByName(user) == Builtin.TO_TEXT)) {
      user = outline.parent(user);
    }
    return Builtin.calledByName(user) == Builtin.LOG
        || (user instanceof Stat.If branch && onlyLogs(branch));
  }

  private static boolean onlyLogs(Stat.If branch) {
    for (Block block : Block.within(branch)) {
      for (Stat statement : block.statements()) {
        if (!(statement instanceof Stat.CallStatement call
            && Builtin.calledByName(call.call()) == Builtin.LOG)) {
          return false;
        }
      }
    }
    return true;
  }
}
