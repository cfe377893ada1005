package dev.saveproof.analyzer.index;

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

  /** The block of a statement or a function that holds a node. */
  public static @Nullable Block around(Node outer, Node node) {
    for (Block block : Block.within(outer)) {
      if (block.contains(node)) {
        return block;
      }
    }
    return null;
  }

  /** A node and those around it, from the inside out, short of the function that they stand in. */
  public static List<Node> outwards(Outline outline, @Nullable Node from) {
    List<Node> nodes = new ArrayList<>();
    for (Node node = from;
        node != null && !(node instanceof Expr.Function);
        node = outline.parent(node)) {
      nodes.add(node);
    }
    return nodes;
  }

  public static List<Node> outwards(Site from) {
    return outwards(from.outline(), from.node());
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
  public static boolean isPassedBefore(Outline outline, Node statement, Node node) {
    Node outer = outline.parent(statement);
    Block block = outer == null ? null : around(outer, statement);
    return block != null && block.contains(node);
  }

  /** The statements that every way through a node's function passes before it, nearest first. */
  public static List<Stat> before(Site site) {
    List<Stat> earlier = new ArrayList<>();
    Outline outline = site.outline();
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

  /** As {@link #before}, but all of them, and each block's in source order. */
  public static List<Stat> allBefore(Site site) {
    List<Stat> earlier = new ArrayList<>();
    for (Node node : outwards(site)) {
      Node outer = site.outline().parent(node);
      Block block = outer == null ? null : around(outer, node);
      for (Stat statement : block == null ? List.<Stat>of() : block.statements()) {
        if (statement.end() <= node.start()) {
          earlier.add(statement);
        }
      }
    }
    return earlier;
  }

  /** Whether a block ends by returning, throwing, or leaving a loop's turn. */
  public static boolean exits(Block block) {
    Stat last = block.last();
    return last instanceof Stat.Return
        || last instanceof Stat.Break
        || last instanceof Stat.Continue
        || (last instanceof Stat.CallStatement statement
            && Syntax.isCallOf(statement.call(), "error"));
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
