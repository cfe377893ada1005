package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells whether two effects of one walk can lie on the same path. */
public final class Branches {
  private Branches() {}

  /** Whether a wait stands in a branch that a turn which makes a write never takes. */
  public static boolean isApart(Effect wait, Effect write) {
    List<Context> first = wait.context().chain();
    List<Context> second = write.context().chain();
    int shared = 0;
    while (shared < first.size()
        && shared < second.size()
        && first.get(shared) == second.get(shared)) {
      shared++;
    }
    Site waiting = shared < first.size() ? first.get(shared).site() : wait.site();
    Site writing = shared < second.size() ? second.get(shared).site() : write.site();
    Outline outline = waiting.unit().outline();
    for (Node node = waiting.node();
        node != null && !(node instanceof Expr.Function) && waiting.unit() == writing.unit();
        node = outline.parent(node)) {
      Block own = node instanceof Stat.If ? blockAround(node, waiting.node()) : null;
      Block other = own == null ? null : blockAround(node, writing.node());
      if (own != null
          && (other == null
              ? skipsRest(own) && node.end() <= writing.node().start()
              : other.start() != own.start())) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Block blockAround(Node branch, Node inner) {
    for (Block block : Syntax.blocksOf(branch)) {
      if (block.start() <= inner.start() && inner.end() <= block.end()) {
        return block;
      }
    }
    return null;
  }

  private static boolean skipsRest(Block block) {
    return block.statements().get(block.statements().size() - 1) instanceof Stat.Continue;
  }
}
