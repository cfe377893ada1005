package dev.saveproof.grammar.tree;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Statements, spanning all the bytes between the keywords that enclose them. */
public record Block(int start, int end, List<Stat> statements) {
  public boolean contains(Node inner) {
    return start <= inner.start() && inner.end() <= end;
  }

  public @Nullable Stat last() {
    return statements.isEmpty() ? null : statements.get(statements.size() - 1);
  }

  /** The blocks directly inside a statement or a function. */
  public static List<Block> within(Node node) {
    if (node instanceof Stat.If branch) {
      List<Block> blocks = new ArrayList<>();
      for (Stat.Clause clause : branch.clauses()) {
        blocks.add(clause.body());
      }
      if (branch.otherwise() != null) {
        blocks.add(branch.otherwise());
      }
      return blocks;
    }
    if (node instanceof Expr.Function function) {
      return List.of(function.body());
    }
    if (node instanceof Stat.Do scope) {
      return List.of(scope.body());
    }
    if (node instanceof Stat.While loop) {
      return List.of(loop.body());
    }
    if (node instanceof Stat.Repeat loop) {
      return List.of(loop.body());
    }
    if (node instanceof Stat.NumericFor loop) {
      return List.of(loop.body());
    }
    return node instanceof Stat.GenericFor loop ? List.of(loop.body()) : List.of();
  }
}
