package dev.saveproof.grammar.parser;

import dev.saveproof.grammar.Luau;
import dev.saveproof.grammar.SyntaxError;

/** Counts levels of nesting, which bounds the parser's recursion. */
final class Nesting {
  private final TokenWindow tokens;
  private int depth;

  Nesting(TokenWindow tokens) {
    this.tokens = tokens;
  }

  int depth() {
    return depth;
  }

  boolean isInTopLevelStatement() {
    return depth == 1;
  }

  /** Goes a level deeper, and returns the depth to {@link #leave} to. */
  int enter() {
    if (depth == Luau.MAX_NESTING) {
      throw tooDeep(tokens.previous.start, tokens.previous.end);
    }
    return depth++;
  }

  void leave(int outerDepth) {
    depth = outerDepth;
  }

  void checkTypeLength(int parts) {
    if (parts > Luau.MAX_NESTING) {
      String message = "this type joins more than Luau's limit of 1,000 types";
      throw new SyntaxFailure(
          new SyntaxError(tokens.previous.start, tokens.previous.end, message, true));
    }
  }

  static SyntaxFailure tooDeep(int start, int end) {
    String message = "this code is nested or chained more deeply than the limit of 1,000 levels";
    return new SyntaxFailure(new SyntaxError(start, end, message, true));
  }
}
