package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import dev.saveproof.grammar.tree.UnaryOperator;
import java.util.List;

/** Finds what a protected function sets only if its request succeeds, for other code to test. */
final class SuccessSigns {
  private final FunctionThing function;
  private final Outline outline;
  private final Node step;
  private final Operation operation;

  private SuccessSigns(FunctionThing function, Site step, Operation operation) {
    this.function = function;
    outline = function.outline();
    this.step = step.node();
    this.operation = operation;
  }

  /** The step is the request, or the function's call that leads to it. */
  static boolean areLeft(FunctionThing function, Site step, Operation operation) {
    return function.site().contains(step)
        && new SuccessSigns(function, step, operation).areIn(function.syntax());
  }

  private boolean areIn(Node node) {
    for (Block block : Block.within(node)) {
      for (Stat statement : block.statements()) {
        if (statement.end() >= step.end()
            && (statement instanceof Stat.Assign assign ? isSign(assign) : areIn(statement))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isSign(Stat.Assign assign) {
    Expr target = assign.targets().get(0);
    Expr value = Expr.ungrouped(assign.values().get(0));
    Variable variable = outline.variable(target);
    boolean isFlag = value instanceof Expr.Bool;
    if (variable == null) {
      return isFlag;
    }
    // A read of a new key gives nil too.
    boolean tellsApart =
        isFlag
            || operation != Operation.GET
            || value instanceof Expr.Table
            || (value instanceof Expr.Binary either && either.operator() == BinaryOperator.OR);
    for (Expr read : tellsApart ? variable.reads() : List.<Expr>of()) {
      if (!function.site().contains(new Site(function.unit(), read))
          && (isFlag || isTested(read))) {
        return true;
      }
    }
    return false;
  }

  private boolean isTested(Expr read) {
    Node user = Blocks.userOf(outline, read);
    if (user instanceof Expr.Binary binary) {
      return binary.operator() == BinaryOperator.AND || binary.right() instanceof Expr.Nil;
    }
    return user instanceof Stat.If
        || user instanceof Stat.Repeat
        || user instanceof Stat.While
        || user instanceof Stat.Return
        || user instanceof Expr.IfElse
        || (user instanceof Expr.Unary not && not.operator() == UnaryOperator.NOT);
  }
}
