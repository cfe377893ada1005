package dev.saveproof.grammar.parser;

import dev.saveproof.grammar.Luau;
import dev.saveproof.grammar.tree.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The expressions that wait for a parent, and the source of node ids.
 *
 * <p>It also tracks how tall each is. {@link Nesting} does not bound that, because the start of a
 * chain sinks a level with each later link.
 */
final class Values {
  private static final int MAX_HEIGHT = Luau.MAX_TREE_HEIGHT - Luau.MAX_NESTING - 1;
  private static final Expr ABSENT = new Expr.Nil(-1, 0, 0);

  private final Scopes scopes;
  private final Pile<Expr> waiting = new Pile<>();
  private final IntStack heights = new IntStack();
  private final IntStack beforeDiscarded = new IntStack();
  private int nodeCount;

  /** The tallest value taken for the node that is being built. */
  private int childHeight;

  /** The tallest value in the statements of the current function. */
  private int bodyHeight;

  Values(Scopes scopes) {
    this.scopes = scopes;
  }

  int nextId() {
    return nodeCount++;
  }

  int nodeCount() {
    return nodeCount;
  }

  int mark() {
    return waiting.size();
  }

  /** Pushes the parent of every value that was taken since the last push. */
  void push(Expr value) {
    if (childHeight >= MAX_HEIGHT) {
      throw Nesting.tooDeep(value.end() - 1, value.end());
    }
    waiting.push(value);
    heights.push(childHeight + 1);
    childHeight = 0;
  }

  void pushAbsent() {
    push(ABSENT);
  }

  Expr peek() {
    return waiting.peek();
  }

  Expr pop() {
    takeHeight();
    return waiting.pop();
  }

  @Nullable Expr popUnlessAbsent() {
    Expr value = pop();
    return value.id() < 0 ? null : value;
  }

  List<Expr> take(int mark) {
    while (heights.size() > mark) {
      takeHeight();
    }
    return waiting.take(mark);
  }

  private void takeHeight() {
    childHeight = Math.max(childHeight, heights.pop());
  }

  /** The values that were just taken went into a statement. */
  void endStatement() {
    bodyHeight = Math.max(bodyHeight, childHeight);
    childHeight = 0;
  }

  int enterFunction() {
    int outer = bodyHeight;
    bodyHeight = 0;
    return outer;
  }

  void leaveFunction(int outer) {
    childHeight = bodyHeight;
    bodyHeight = outer;
  }

  /** Starts code that stays out of the tree, such as that in {@code typeof}, and uses up no ids. */
  void beginDiscarded() {
    beforeDiscarded.push(mark());
    beforeDiscarded.push(nodeCount);
    beforeDiscarded.push(scopes.localCount());
  }

  void endDiscarded() {
    scopes.forgetLocalsFrom(beforeDiscarded.pop());
    nodeCount = beforeDiscarded.pop();
    take(beforeDiscarded.pop());
    childHeight = 0;
  }
}
