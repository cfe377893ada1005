package dev.saveproof.grammar.parser;

import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.UnaryOperator;

/** Folds a flat chain of operands and operators by precedence, without recursion. */
final class Operators {
  private static final int UNARY_PRECEDENCE = 8;
  private static final int BINARY = -1;

  private final TokenWindow tokens;
  private final Nesting nesting;
  private final Values values;

  /** For each operator that lacks its right side: depth, start or BINARY, type, and precedence. */
  private final IntStack open = new IntStack();

  Operators(TokenWindow tokens, Nesting nesting, Values values) {
    this.tokens = tokens;
    this.nesting = nesting;
    this.values = values;
  }

  int mark() {
    return open.size();
  }

  void unary() {
    push(tokens.previous.start, UNARY_PRECEDENCE);
  }

  void binary(int mark) {
    int type = tokens.previous.type;
    int precedence = precedence(type);
    while (open.size() > mark && open.peek() >= precedence) {
      fold();
    }
    boolean isRightAssociative = type == LuauParser.CARET || type == LuauParser.CONCAT;
    push(BINARY, isRightAssociative ? precedence - 1 : precedence);
  }

  void finish(int mark) {
    while (open.size() > mark) {
      fold();
    }
  }

  private void push(int start, int precedence) {
    open.push(nesting.enter());
    open.push(start);
    open.push(tokens.previous.type);
    open.push(precedence);
  }

  private void fold() {
    open.pop();
    int type = open.pop();
    int start = open.pop();
    nesting.leave(open.pop());
    Expr right = values.pop();
    if (start != BINARY) {
      values.push(new Expr.Unary(values.nextId(), start, right.end(), unaryOf(type), right));
      return;
    }
    Expr left = values.pop();
    values.push(
        new Expr.Binary(values.nextId(), left.start(), right.end(), binaryOf(type), left, right));
    nesting.enter();
  }

  private static int precedence(int type) {
    return switch (type) {
      case LuauParser.OR -> 1;
      case LuauParser.AND -> 2;
      case LuauParser.CONCAT -> 5;
      case LuauParser.PLUS, LuauParser.MINUS -> 6;
      case LuauParser.STAR, LuauParser.SLASH, LuauParser.DOUBLE_SLASH, LuauParser.PERCENT -> 7;
      case LuauParser.CARET -> 10;
      default -> 3; // The comparisons.
    };
  }

  private static UnaryOperator unaryOf(int type) {
    return switch (type) {
      case LuauParser.NOT -> UnaryOperator.NOT;
      case LuauParser.MINUS -> UnaryOperator.NEGATE;
      default -> UnaryOperator.LENGTH;
    };
  }

  static boolean isCompoundAssignment(int type) {
    return type >= LuauParser.PLUS_ASSIGN && type <= LuauParser.CONCAT_ASSIGN;
  }

  /** The operation of a binary operator or a compound assignment. */
  static BinaryOperator binaryOf(int type) {
    return switch (type) {
      case LuauParser.PLUS, LuauParser.PLUS_ASSIGN -> BinaryOperator.ADD;
      case LuauParser.MINUS, LuauParser.MINUS_ASSIGN -> BinaryOperator.SUBTRACT;
      case LuauParser.STAR, LuauParser.STAR_ASSIGN -> BinaryOperator.MULTIPLY;
      case LuauParser.SLASH, LuauParser.SLASH_ASSIGN -> BinaryOperator.DIVIDE;
      case LuauParser.DOUBLE_SLASH, LuauParser.DOUBLE_SLASH_ASSIGN -> BinaryOperator.FLOOR_DIVIDE;
      case LuauParser.PERCENT, LuauParser.PERCENT_ASSIGN -> BinaryOperator.MODULO;
      case LuauParser.CARET, LuauParser.CARET_ASSIGN -> BinaryOperator.POWER;
      case LuauParser.CONCAT, LuauParser.CONCAT_ASSIGN -> BinaryOperator.CONCAT;
      case LuauParser.EQUAL -> BinaryOperator.EQUAL;
      case LuauParser.NOT_EQUAL -> BinaryOperator.NOT_EQUAL;
      case LuauParser.LESS -> BinaryOperator.LESS;
      case LuauParser.LESS_EQUAL -> BinaryOperator.LESS_EQUAL;
      case LuauParser.GREATER -> BinaryOperator.GREATER;
      case LuauParser.GREATER_EQUAL -> BinaryOperator.GREATER_EQUAL;
      case LuauParser.AND -> BinaryOperator.AND;
      case LuauParser.OR -> BinaryOperator.OR;
      default -> throw new IllegalArgumentException("not an operator: " + type);
    };
  }
}
