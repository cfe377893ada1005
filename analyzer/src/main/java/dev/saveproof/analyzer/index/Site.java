package dev.saveproof.analyzer.index;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.grammar.tree.Node;
import org.jspecify.annotations.Nullable;

/** A node in its script. */
public record Site(Unit unit, Node node) {
  public Span span() {
    return unit.span(node);
  }

  public Outline outline() {
    return unit.outline();
  }

  public @Nullable Node parent() {
    return outline().parent(node);
  }

  public boolean isTopLevel() {
    return outline().isTopLevel(node);
  }

  public boolean contains(Site inner) {
    return inner.unit == unit && node.contains(inner.node);
  }

  // Written out, because a node's own pair would walk its subtree.
  @Override
  public boolean equals(Object other) {
    return other instanceof Site site && unit.id() == site.unit.id() && node.id() == site.node.id();
  }

  @Override
  public int hashCode() {
    return unit.id() * 65_599 + node.id();
  }
}
