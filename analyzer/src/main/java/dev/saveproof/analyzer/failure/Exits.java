package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;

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

  /** The {@code break} or {@code return} that ends each block to which a condition can lead. */
  static List<Site> chosenBy(Site condition, Value value) {
    List<Site> exits = new ArrayList<>();
    if (!(condition.unit().outline().parent(condition.node()) instanceof Stat.If branch)) {
      return exits;
    }
    List<Block> blocks = Syntax.blocksOf(branch);
    int own = 0;
    while (blocks.get(own).start() < condition.node().end()) {
      own++;
    }
    for (int i = own; i < blocks.size(); i++) {
      boolean isElse = i == own + 1 && i == branch.clauses().size();
      List<Stat> body = blocks.get(i).statements();
      Stat last = body.isEmpty() ? null : body.get(body.size() - 1);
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
