package dev.saveproof.grammar.tree;

public enum BinaryOperator {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  FLOOR_DIVIDE,
  MODULO,
  POWER,
  CONCAT,
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_EQUAL,
  GREATER,
  GREATER_EQUAL,
  AND,
  OR;

  public boolean isEquality() {
    return this == EQUAL || this == NOT_EQUAL;
  }

  public boolean isOrdering() {
    return this == LESS || this == LESS_EQUAL || this == GREATER || this == GREATER_EQUAL;
  }

  public boolean isComparison() {
    return isEquality() || isOrdering();
  }
}
