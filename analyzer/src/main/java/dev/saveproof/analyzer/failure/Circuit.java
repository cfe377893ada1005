package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A loop or a recursive function around a request, which may be retrying it.
 *
 * @param link the loop, or the outermost call of the function
 */
record Circuit(Context link) {
  boolean isRecursion() {
    return link.kind() == Context.Kind.CALL;
  }

  /** The call from which it can be walked again. */
  Context start() {
    Context call = link;
    while (call.kind() != Context.Kind.CALL) {
      call = Objects.requireNonNull(call.parent());
    }
    return call;
  }

  /** The link for the same circuit in the context of another walk. */
  @Nullable Context findIn(Context context) {
    Context found = null;
    for (Context other = context;
        other != null && other.depth() >= link.depth();
        other = other.parent()) {
      boolean isSame =
          isRecursion()
              ? other.function() == link.function()
              : other.kind() == link.kind() && other.site().equals(link.site());
      found = isSame ? other : found;
    }
    return found;
  }

  /** Whether a loop can end, or skip its request, because of anything that happens in it. */
  static boolean canReact(Site loop) {
    Node node = loop.node();
    if (node instanceof Stat.While timer) {
      return Exits.areIn(node) || !isPacing(timer.condition(), loop);
    }
    return !(node instanceof Stat.GenericFor) || Exits.areIn(node);
  }

  /** As in {@code while true} and {@code while task.wait(60)}. */
  private static boolean isPacing(Expr condition, Site loop) {
    return condition instanceof Expr.Bool
        || (condition instanceof Expr.Call call
            && ("wait".equals(loop.outline().memberName(call.callee()))
                || Syntax.isCallOf(call, "wait")));
  }
}
