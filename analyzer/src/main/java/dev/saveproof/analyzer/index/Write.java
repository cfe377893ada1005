package dev.saveproof.analyzer.index;

import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One place where a variable gets a value.
 *
 * @param statement the statement that does it; for a parameter, its function
 * @param value the expression assigned, if there is one
 * @param position which of the values of {@code value}, of the loop or of the arguments
 */
public record Write(Node statement, @Nullable Expr value, int position) {
  /** The write of the target at {@code index} in a statement that assigns {@code values}. */
  public static Write of(Node statement, List<Expr> values, int index) {
    if (index < values.size()) {
      return new Write(statement, Expr.ungrouped(values.get(index)), 0);
    }
    int last = values.size() - 1;
    return last >= 0 && Syntax.hasManyValues(values.get(last))
        ? new Write(statement, values.get(last), index - last)
        : new Write(statement, null, 0);
  }
}
