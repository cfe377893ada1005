package dev.saveproof.runtime.vm.compiler;

import dev.saveproof.grammar.tree.Expr;
import org.jspecify.annotations.Nullable;

/** The library functions whose usual case the interpreter works out on its own registers. */
public enum Intrinsic {
  /** {@code next}, as the generator of a loop. */
  NEXT("", ""),
  /** The generator that {@code ipairs} returns. */
  NEXT_ELEMENT("", ""),
  ABS("math", "abs"),
  CEIL("math", "ceil"),
  FLOOR("math", "floor"),
  SQRT("math", "sqrt"),
  MAX("math", "max"),
  MIN("math", "min"),
  BIT_AND("bit32", "band"),
  BIT_OR("bit32", "bor"),
  BIT_XOR("bit32", "bxor"),
  SHIFT_LEFT("bit32", "lshift"),
  SHIFT_RIGHT("bit32", "rshift"),
  BYTE("string", "byte"),
  INSERT("table", "insert"),
  TYPE("type", ""),
  TYPEOF("typeof", "");

  private static final Intrinsic[] ALL = values();

  /** The global that holds it or its library; empty if calls by name are not worth a shortcut. */
  public final String global;

  /** Its name in that library, or empty. */
  public final String member;

  public final int globalHash;

  Intrinsic(String global, String member) {
    this.global = global;
    this.member = member;
    this.globalHash = StringHash.of(global);
  }

  @SuppressWarnings("EnumOrdinal") // Code is never stored, so the numbers need not be stable.
  int code() {
    return ordinal();
  }

  public static Intrinsic ofCode(int code) {
    return ALL[code];
  }

  /** The function that an expression names, unless a script has changed its globals. */
  static @Nullable Intrinsic namedBy(Expr callee) {
    String member = callee instanceof Expr.Field field ? field.name() : "";
    if ((callee instanceof Expr.Field field ? field.object() : callee)
        instanceof Expr.Global root) {
      for (Intrinsic intrinsic : ALL) {
        if (intrinsic.global.equals(root.name()) && intrinsic.member.equals(member)) {
          return intrinsic;
        }
      }
    }
    return null;
  }
}
