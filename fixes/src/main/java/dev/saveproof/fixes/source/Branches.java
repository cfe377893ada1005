package dev.saveproof.fixes.source;

import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import dev.saveproof.grammar.tree.UnaryOperator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which branches run after a protected call, given the variable that holds its success. */
public record Branches(Tree tree, Variable success) {
  private enum Truth {
    YES,
    NO,
    MAYBE;

    static Truth of(boolean holds) {
      return holds ? YES : NO;
    }

    Truth not() {
      return this == MAYBE ? MAYBE : of(this == NO);
    }

    Truth and(Truth other) {
      return this == NO || other == NO ? NO : this == YES ? other : MAYBE;
    }
  }

  /** A block among some statements that runs on every failure, and on no success. */
  public @Nullable Block onFailure(List<Stat> statements) {
    return exactlyOn(false, statements);
  }

  public @Nullable Block onSuccess(List<Stat> statements) {
    return exactlyOn(true, statements);
  }

  private @Nullable Block exactlyOn(boolean outcome, List<Stat> statements) {
    for (Stat statement : statements) {
      if (success.writes().stream().anyMatch(write -> statement.contains(write.statement()))) {
        return null;
      }
      List<Block> blocks = statement instanceof Stat.If ? Block.within(statement) : List.of();
      for (int i = 0; i < blocks.size(); i++) {
        if (runs((Stat.If) statement, i, outcome) == Truth.YES) {
          Block found =
              runs((Stat.If) statement, i, !outcome) == Truth.NO
                  ? blocks.get(i)
                  : exactlyOn(outcome, blocks.get(i).statements());
          if (found != null) {
            return found;
          }
        }
      }
      if (tree.jumpsOutOf(List.of(statement)).stream().anyMatch(jump -> canRun(jump, outcome))) {
        return null;
      }
    }
    return null;
  }

  /** Whether the branches around a node, and the exits before it, let it run on an outcome. */
  public boolean canRun(Node node, boolean outcome) {
    for (Stat outer : tree.statementsAround(node)) {
      List<Block> blocks = outer instanceof Stat.If ? Block.within(outer) : List.of();
      for (int i = 0; i < blocks.size(); i++) {
        if (blocks.get(i).contains(node) && runs((Stat.If) outer, i, outcome) == Truth.NO) {
          return false;
        }
      }
      for (Stat earlier : tree.before(outer)) {
        if (earlier instanceof Stat.If branch
            && runs(branch, 0, outcome) == Truth.YES
            && Nodes.isJump(branch.clauses().get(0).body().last())) {
          return false;
        }
      }
    }
    return true;
  }

  private Truth runs(Stat.If branch, int index, boolean outcome) {
    Truth runs = Truth.YES;
    for (int i = 0; i <= index && i < branch.clauses().size(); i++) {
      Truth holds = truth(branch.clauses().get(i).condition(), outcome);
      runs = runs.and(i == index ? holds : holds.not());
    }
    return runs;
  }

  private Truth truth(Expr condition, boolean outcome) {
    Expr expr = Expr.ungrouped(condition);
    if (expr instanceof Expr.Unary unary && unary.operator() == UnaryOperator.NOT) {
      return truth(unary.operand(), outcome).not();
    }
    if (!(expr instanceof Expr.Binary binary)) {
      return success.equals(tree.outline().variable(expr)) ? Truth.of(outcome) : Truth.MAYBE;
    }
    Truth left = truth(binary.left(), outcome);
    if (binary.operator() == BinaryOperator.AND) {
      return left.and(truth(binary.right(), outcome));
    } else if (binary.operator() == BinaryOperator.OR) {
      return left.not().and(truth(binary.right(), outcome).not()).not();
    } else if (binary.right() instanceof Expr.Bool other) {
      return other.value() == (binary.operator() == BinaryOperator.EQUAL) ? left : left.not();
    }
    return Truth.MAYBE;
  }
}
