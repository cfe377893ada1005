package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a node stands among the statements of its function. */
public final class Blocks {
  /** So that the cost of a long script stays in proportion to its length. */
  private static final int MAX_EARLIER = 200;

  private Blocks() {}

  public static boolean isLoop(Node node) {
    return node instanceof Stat.While
        || node instanceof Stat.Repeat
        || node instanceof Stat.NumericFor
        || node instanceof Stat.GenericFor;
  }

  public static boolean holds(Block block, Node node) {
    return block.start() <= node.start() && node.end() <= block.end();
  }

  /** The block of a statement or a function that holds a node. */
  public static @Nullable Block around(Node outer, Node node) {
    for (Block block : Syntax.blocksOf(outer)) {
      if (holds(block, node)) {
        return block;
      }
    }
    return null;
  }

  /** Which of a block's statements holds a node. */
  public static int indexOf(Block block, Node node) {
    int low = 0;
    int high = block.statements().size() - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (block.statements().get(middle).end() < node.end()) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Whether an earlier statement stands directly in a block that holds a node. */
  static boolean isPassedBefore(Outline outline, Node statement, Node node) {
    Node outer = outline.parent(statement);
    Block block = outer == null ? null : around(outer, statement);
    return block != null && holds(block, node);
  }

  /** The statements that every way through a node's function passes before it, nearest first. */
  public static List<Stat> before(Site site) {
    List<Stat> earlier = new ArrayList<>();
    Outline outline = site.unit().outline();
    Node node = site.node();
    for (Node outer = outline.parent(node); outer != null; outer = outline.parent(outer)) {
      Block block = around(outer, node);
      for (int i = block == null ? -1 : indexOf(block, node) - 1;
          block != null && i >= 0 && earlier.size() < MAX_EARLIER;
          i--) {
        earlier.add(block.statements().get(i));
      }
      if (outer instanceof Expr.Function) {
        break;
      }
    }
    return earlier;
  }

  /** Whether a block ends by returning, throwing, or leaving a loop's turn. */
  static boolean exits(Block block) {
    List<Stat> statements = block.statements();
    Stat last = statements.isEmpty() ? null : statements.get(statements.size() - 1);
    return last instanceof Stat.Return
        || last instanceof Stat.Break
        || last instanceof Stat.Continue
        || (last instanceof Stat.CallStatement statement && isCallOf(statement.call(), "error"));
  }

  /** Whether a node calls the global function of one of these names. */
  public static boolean isCallOf(@Nullable Node node, String... names) {
    return node instanceof Expr.Call call
        && call.callee() instanceof Expr.Global global
        && List.of(names).contains(global.name());
  }

  /** An expression with all the brackets and casts around it. */
  public static Node withCasts(Outline outline, Node expr) {
    return outline.parent(expr) instanceof Expr.Group group ? withCasts(outline, group) : expr;
  }

  /** What uses an expression, past any brackets and casts. */
  public static @Nullable Node userOf(Outline outline, Node expr) {
    return outline.parent(withCasts(outline, expr));
  }
}
