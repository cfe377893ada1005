package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.grammar.tree.Expr;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls that are known to be under way, innermost first. Any caller may have made the rest. */
public final class Scope {
  public static final Scope ANY = new Scope(null, null, null);

  private static final int MAX_DEPTH = 24;

  private final @Nullable FunctionThing function;
  private final @Nullable Site call;
  private final @Nullable Scope outer;
  private final int depth;
  private final int hash;

  private Scope(@Nullable FunctionThing function, @Nullable Site call, @Nullable Scope outer) {
    this.function = function;
    this.call = call;
    this.outer = outer;
    depth = outer == null ? 0 : outer.depth + 1;
    hash = outer == null ? 0 : 31 * outer.hash + Objects.hashCode(call);
  }

  /** The calls that a walk made to get somewhere, and those that connected its entry. */
  public static Scope of(Context context) {
    Context origin = context.entry().origin();
    Scope scope = origin == null ? ANY : of(origin);
    for (Context link : context.chain()) {
      FunctionThing callee = link.function();
      if (callee != null && link.depth() > 1) {
        scope = scope.calling(callee, link.site());
      }
    }
    return scope;
  }

  public Scope calling(FunctionThing callee, Site site) {
    return new Scope(callee, site, depth < MAX_DEPTH ? this : ANY);
  }

  /** The part of this scope that starts at a function's call, if that is known. */
  @Nullable Scope from(Unit unit, Expr.Function syntax) {
    for (Scope link = this; link != null; link = link.outer) {
      if (link.function != null
          && link.function.unit() == unit
          && link.function.syntax().id() == syntax.id()) {
        return link;
      }
    }
    return null;
  }

  /** The innermost call. */
  Term call() {
    return new Term(Objects.requireNonNull(call), 0, Objects.requireNonNull(outer));
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof Scope scope
            && hash == scope.hash
            && function == scope.function
            && Objects.equals(call, scope.call)
            && Objects.equals(outer, scope.outer));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
