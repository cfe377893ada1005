package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;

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
    for (Node node :
        waiting.unit() == writing.unit() ? Blocks.outwards(waiting) : List.<Node>of()) {
      Block own = node instanceof Stat.If ? Blocks.around(node, waiting.node()) : null;
      Block other = own == null ? null : Blocks.around(node, writing.node());
      if (own != null
          && (other == null
              ? own.last() instanceof Stat.Continue && node.end() <= writing.node().start()
              : other.start() != own.start())) {
        return true;
      }
    }
    return false;
  }
}
