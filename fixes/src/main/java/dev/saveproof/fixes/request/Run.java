package dev.saveproof.fixes.request;

import dev.saveproof.fixes.source.Nodes;
import dev.saveproof.grammar.tree.Stat;
import java.util.List;

/** Consecutive statements that share one {@code pcall}. */
record Run(List<Stat> statements, List<Protection.Target> targets) {
  Stat first() {
    return statements.get(0);
  }

  Stat last() {
    return Nodes.last(statements);
  }

  boolean onlyWrites() {
    return statements.stream().allMatch(Stat.CallStatement.class::isInstance)
        && targets.stream().allMatch(target -> target.request().operation().changesStore());
  }
}
