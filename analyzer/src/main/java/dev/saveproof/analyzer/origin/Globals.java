package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Builtin;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import org.jspecify.annotations.Nullable;

/** Names of what the engine provides. */
public final class Globals {
  private static final int MAX_ALIASES = 4;

  private Globals() {}

  /** Such as {@code "os.time"}, written so or through a local; null for anything of the game's. */
  static @Nullable String nameOf(Outline outline, Expr expr) {
    Expr inner = definitionOf(outline, expr);
    if (inner instanceof Expr.Field field) {
      String library = globalName(outline, definitionOf(outline, field.object()));
      return library == null || library.equals("_G") || library.equals("shared")
          ? null
          : library + "." + field.name();
    }
    return globalName(outline, inner);
  }

  /** What a call calls, if the engine provides it. */
  public static Builtin calledBy(Outline outline, @Nullable Node node) {
    String name = node instanceof Expr.Call call ? nameOf(outline, call.callee()) : null;
    return name == null ? Builtin.PURE : Builtin.named(name);
  }

  private static @Nullable String globalName(Outline outline, Expr expr) {
    Variable variable = outline.variable(expr);
    return variable != null && variable.isProvided() ? variable.name() : null;
  }

  /** An expression, or what it stands for if it is a variable that is assigned once. */
  public static Expr definitionOf(Outline outline, Expr expr) {
    Expr inner = Expr.ungrouped(expr);
    for (int i = 0; i < MAX_ALIASES; i++) {
      Variable variable = outline.variable(inner);
      Expr definition = variable == null ? null : variable.definition();
      inner = definition == null ? inner : Expr.ungrouped(definition);
    }
    return inner;
  }
}
