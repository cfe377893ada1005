package dev.saveproof.grammar.tree;

public enum UnaryOperator {
  NOT,
  NEGATE,
  LENGTH
}
