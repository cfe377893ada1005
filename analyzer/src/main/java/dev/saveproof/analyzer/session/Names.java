package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import java.util.Objects;

/** What the game's code calls things, for those that have no identity in a walk. */
final class Names {
  private Names() {}

  /**
   * The last name on the way to a value, through locals that only stand for it. Empty if it has
   * none.
   */
  static String of(Outline outline, Expr expr) {
    Expr inner = Expr.ungrouped(expr);
    Variable variable = outline.variable(inner);
    if (variable != null) {
      Expr definition = variable.isGlobal() ? null : variable.definition();
      String defined = definition == null ? "" : of(outline, definition);
      return defined.isEmpty() ? variable.name() : defined;
    }
    if (inner instanceof Expr.MethodCall call) {
      Method method = Method.named(call.name());
      boolean findsChild =
          (method == Method.FIND_CHILD || method == Method.WAIT_FOR_CHILD)
              && !call.arguments().isEmpty();
      return findsChild
          ? Objects.requireNonNullElse(outline.constantText(call.arguments().get(0)), "")
          : "";
    }
    if (inner instanceof Expr.Binary either && either.operator() == BinaryOperator.OR) {
      return of(outline, either.left());
    }
    String member = outline.memberName(inner);
    if (member == null && inner instanceof Expr.Index index) {
      return of(outline, index.object()) + "[]";
    }
    return member == null ? "" : member;
  }
}
