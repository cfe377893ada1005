package dev.saveproof.analyzer.index;

import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A local, or a global name. Each script has globals of its own, so both belong to one file. */
public final class Variable {
  private final int id;
  private final String name;
  private final Expr.Function owner;
  private final @Nullable Local local;
  final List<Expr> reads = new ArrayList<>(2);
  final List<Write> writes = new ArrayList<>(1);
  boolean isWrittenByClosure;

  Variable(int id, String name, Expr.Function owner, @Nullable Local local) {
    this.id = id;
    this.name = name;
    this.owner = owner;
    this.local = local;
  }

  /** Unique in the file, and below {@link Outline#variableCount}. */
  public int id() {
    return id;
  }

  public String name() {
    return name;
  }

  public Expr.Function owner() {
    return owner;
  }

  public boolean isGlobal() {
    return local == null;
  }

  /** Whether it is a global that the engine provides, or nothing does. */
  public boolean isProvided() {
    return writes.isEmpty();
  }

  public @Nullable String typeName() {
    return local == null ? null : local.typeName();
  }

  public List<Expr> reads() {
    return reads;
  }

  public List<Write> writes() {
    return writes;
  }

  /** Whether a function other than its owner assigns it. */
  public boolean isWrittenByClosure() {
    return isWrittenByClosure;
  }

  /** The expression that is its only value. */
  public @Nullable Expr definition() {
    if (writes.size() != 1) {
      return null;
    }
    Write only = writes.get(0);
    return only.position() == 0 ? only.value() : null;
  }
}
