package dev.saveproof.analyzer.origin;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;

/**
 * A value in the source.
 *
 * @param position which of the values of a call or of {@code ...}
 */
public record Term(Site site, int position, Scope scope) {
  public static Term of(Site site) {
    return new Term(site, 0, Scope.ANY);
  }

  /** The call that makes a request. */
  public static Term of(Effect.Request request) {
    return new Term(request.site(), 0, Scope.of(request.context()));
  }

  /** Another node of the same file, in the same calls. */
  public Term at(Node other) {
    return at(other, 0);
  }

  Term at(Node other, int index) {
    return new Term(
        new Site(unit(), other instanceof Expr expr ? Expr.ungrouped(expr) : other), index, scope);
  }

  public Node node() {
    return site.node();
  }

  public Unit unit() {
    return site.unit();
  }

  public Outline outline() {
    return site.outline();
  }

  // Written out, because the generated pair is linked at run time, which slows start-up.
  @Override
  public boolean equals(Object other) {
    return other instanceof Term term
        && site.equals(term.site)
        && position == term.position
        && scope.equals(term.scope);
  }

  @Override
  public int hashCode() {
    return 31 * (31 * site.hashCode() + position) + scope.hashCode();
  }
}
