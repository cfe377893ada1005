package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;

/** Questions about the ways out of a loop. */
final class Exits {
  private Exits() {}

  static boolean isLoop(Node node) {
    return node instanceof Stat.While
        || node instanceof Stat.Repeat
        || node instanceof Stat.NumericFor
        || node instanceof Stat.GenericFor;
  }

  /** Whether a statement holds a {@code break} or a {@code return}. */
  static boolean areIn(Node node) {
    for (Block block : Syntax.blocksOf(node)) {
      if (areIn(block)) {
        return true;
      }
    }
    return node instanceof Stat.Break || node instanceof Stat.Return;
  }

  static boolean areIn(Block block) {
    for (Stat statement : block.statements()) {
      if (areIn(statement)) {
        return true;
      }
    }
    return false;
  }
}
