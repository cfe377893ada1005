package dev.saveproof.grammar.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Statements, spanning all the bytes between the keywords that enclose them. */
public record Block(int start, int end, List<Stat> statements) {
  public boolean contains(Node inner) {
    return start <= inner.start() && inner.end() <= end;
  }

  public @Nullable Stat last() {
    return statements.isEmpty() ? null : statements.get(statements.size() - 1);
  }
}
