package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.index.Blocks;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.index.Write;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;

/** Which writes of a variable a read can see. */
final class ReachingWrites {
  private ReachingWrites() {}

  static List<Write> of(Site read, Variable variable) {
    if (variable.writes().size() == 1) {
      return variable.writes();
    }
    Outline outline = read.outline();
    Node node = read.node();
    int owner = outline.owner(node).id();
    int loopEnd = 0;
    for (Node outer = outline.parent(node);
        outer != null && outer.id() != owner;
        outer = outline.parent(outer)) {
      boolean holdsVariable = outer.start() <= variable.writes().get(0).statement().start();
      loopEnd =
          Syntax.isLoop(outer) && (!holdsVariable || variable.isGlobal()) ? outer.end() : loopEnd;
    }
    boolean outlivesCall = variable.owner().id() != owner;
    List<Write> reaching = new ArrayList<>();
    for (Write write : variable.writes()) {
      Node statement = write.statement();
      if (statement instanceof Expr.Function || outline.owner(statement).id() != owner) {
        reaching.add(write);
      } else if (statement.end() <= node.start() || statement instanceof Stat.Declare) {
        if (statement instanceof Stat.Assign && Blocks.isPassedBefore(outline, statement, node)) {
          reaching.clear();
        }
        reaching.add(write);
      } else if (outlivesCall || statement.end() <= loopEnd || Syntax.isLoop(statement)) {
        reaching.add(write);
      }
    }
    return reaching;
  }
}
