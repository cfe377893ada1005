package dev.saveproof.grammar.parser;

import dev.saveproof.grammar.SyntaxError;
import dev.saveproof.grammar.tree.Node;

/** Ends the parse at its first error. */
final class SyntaxFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient SyntaxError error;

  SyntaxFailure(SyntaxError error) {
    super(error.message(), null, false, false);
    this.error = error;
  }

  SyntaxFailure(int start, int end, String message) {
    this(new SyntaxError(start, end, message, false));
  }

  SyntaxFailure(Node node, String message) {
    this(node.start(), node.end(), message);
  }

  SyntaxError error() {
    return error;
  }
}
