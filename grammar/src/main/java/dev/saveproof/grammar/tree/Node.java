package dev.saveproof.grammar.tree;

/**
 * A piece of syntax, spanning the source bytes from {@code start} up to {@code end}.
 *
 * <p>Compare nodes with {@code ==} and index them by {@code id}: a record's own {@code equals}
 * walks the whole subtree.
 */
public sealed interface Node permits Expr, Stat {
  /** Unique within the file, and below {@link Chunk#nodeCount}. */
  int id();

  int start();

  int end();

  /** Whether another node of the same file lies in this one's span. */
  default boolean contains(Node inner) {
    return start() <= inner.start() && inner.end() <= end();
  }
}
