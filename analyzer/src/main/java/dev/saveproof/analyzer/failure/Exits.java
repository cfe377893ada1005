package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;

/** Questions about the ways out of a loop. */
final class Exits {
  private Exits() {}

  /** Whether a statement holds a {@code break} or a {@code return}. */
  static boolean areIn(Node node) {
    for (Block block : Block.within(node)) {
      if (areIn(block)) {
        return true;
      }
    }
    return node instanceof Stat.Break || node instanceof Stat.Return;
  }

  /** The {@code break} or {@code return} that ends each block to which a condition can lead. */
  static List<Site> chosenBy(Site condition, Value value) {
    List<Site> exits = new ArrayList<>();
    if (!(condition.parent() instanceof Stat.If branch)) {
      return exits;
    }
    List<Block> blocks = Block.within(branch);
    int own = 0;
    while (blocks.get(own).start() < condition.node().end()) {
      own++;
    }
    for (int i = own; i < blocks.size(); i++) {
      boolean isElse = i == own + 1 && i == branch.clauses().size();
      Stat last = blocks.get(i).last();
      if ((i == own ? value.canBeTruthy() : isElse && value.canBeFalsy())
          && (last instanceof Stat.Break || last instanceof Stat.Return)) {
        exits.add(new Site(condition.unit(), last));
      }
    }
    return exits;
  }

  private static boolean areIn(Block block) {
    for (Stat statement : block.statements()) {
      if (areIn(statement)) {
        return true;
      }
    }
    return false;
  }
}
