package dev.saveproof.analyzer.origin;

import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.UnaryOperator;
import java.util.List;

/** Works out numbers that are the same on every run. */
final class Constants {
  private static final int MAX_DEPTH = 6;

  private Constants() {}

  private static double number(Origins origins, Term term, int depth) {
    return number(origins, origins.of(term), depth);
  }

  static double number(Origins origins, List<Origin> found, int depth) {
    if (found.size() != 1 || depth > MAX_DEPTH) {
      return Double.NaN;
    }
    Origin only = found.get(0);
    if (only.written() instanceof Expr.Num num) {
      return num.value();
    }
    if (only.written() instanceof Expr.Unary unary && unary.operator() == UnaryOperator.NEGATE) {
      return -number(origins, only.term().at(unary.operand()), depth + 1);
    }
    if (!(only.written() instanceof Expr.Binary binary)) {
      return Double.NaN;
    }
    double left = number(origins, only.term().at(binary.left()), depth + 1);
    double right =
        Double.isNaN(left) ? left : number(origins, only.term().at(binary.right()), depth + 1);
    return switch (binary.operator()) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> left / right;
      default -> Double.NaN;
    };
  }
}
