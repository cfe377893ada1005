package dev.saveproof.runtime.vm.compiler;

import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.UnaryOperator;

/** Generates the jumps for an expression whose only use is to be true or false. */
final class Conditions {
  private final Assembler out;
  private final Expressions expressions;

  Conditions(Assembler out, Expressions expressions) {
    this.out = out;
    this.expressions = expressions;
  }

  /** Jumps forward if the condition's truth is {@code truth}, and otherwise falls through. */
  void jumpIf(Expr expression, boolean truth, Assembler.Label label) {
    int top = out.top;
    Expr condition = Expr.ungrouped(expression);
    if (condition instanceof Expr.Bool literal) {
      if (literal.value() == truth) {
        out.jump(label);
      }
    } else if (condition instanceof Expr.Unary unary && unary.operator() == UnaryOperator.NOT) {
      jumpIf(unary.operand(), !truth, label);
    } else if (!(condition instanceof Expr.Binary binary && binary(binary, truth, label))) {
      test(Op.IF_TRUTHY, truth, expressions.operand(condition), 0, label);
    }
    out.top = top;
  }

  /** Returns false for an operator that is neither logical nor a comparison. */
  private boolean binary(Expr.Binary node, boolean truth, Assembler.Label label) {
    switch (node.operator()) {
      case AND, OR -> {
        boolean decisive = node.operator() == BinaryOperator.OR;
        Assembler.Label skip = new Assembler.Label();
        jumpIf(node.left(), decisive, decisive == truth ? label : skip);
        jumpIf(node.right(), truth, label);
        out.bind(skip);
      }
      case EQUAL -> equality(node, truth, label);
      case NOT_EQUAL -> equality(node, !truth, label);
      case LESS -> order(node, Op.IF_LESS, Op.IF_LESS_NUMBER, truth, label);
      case LESS_EQUAL -> order(node, Op.IF_LESS_EQUAL, Op.IF_LESS_EQUAL_NUMBER, truth, label);
      case GREATER -> order(node, Op.IF_LESS, Op.IF_GREATER_NUMBER, truth, label);
      case GREATER_EQUAL -> order(node, Op.IF_LESS_EQUAL, Op.IF_GREATER_EQUAL_NUMBER, truth, label);
      default -> {
        return false;
      }
    }
    return true;
  }

  private void equality(Expr.Binary node, boolean truth, Assembler.Label label) {
    Expr right = out.survey.resolve(node.right());
    Object constant =
        right instanceof Expr.Bool flag ? flag.value() : out.survey.shortString(right);
    if (right instanceof Expr.Nil) {
      test(Op.IF_NIL, truth, expressions.operand(node.left()), 0, label);
    } else if (constant != null) {
      test(Op.IF_EQUAL_CONSTANT, truth, expressions.operand(node.left()), 0, label);
      out.word(out.constant(constant));
    } else {
      order(node, Op.IF_EQUAL, Op.IF_EQUAL_NUMBER, truth, label);
    }
  }

  private void order(Expr.Binary node, int op, int numberOp, boolean truth, Assembler.Label label) {
    if (out.survey.resolve(node.right()) instanceof Expr.Num number) {
      test(numberOp, truth, expressions.operand(node.left()), 0, label);
      out.number(number.value());
      return;
    }
    int left = expressions.prepare(node.left());
    int right = expressions.operand(node.right());
    expressions.settle(node.left(), left);
    boolean swapped = numberOp == Op.IF_GREATER_NUMBER || numberOp == Op.IF_GREATER_EQUAL_NUMBER;
    test(op, truth, swapped ? right : left, swapped ? left : right, label);
  }

  private void test(int op, boolean truth, int a, int b, Assembler.Label label) {
    out.jump(truth ? op : op | Op.NEGATED, a, b, label);
  }
}
