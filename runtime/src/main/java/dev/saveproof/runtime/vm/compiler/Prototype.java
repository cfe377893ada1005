package dev.saveproof.runtime.vm.compiler;

import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import java.util.List;
import java.util.Objects;

/** A compiled function. Nothing may change its arrays, which all VMs share. */
public final class Prototype {
  public final String name;
  public final int line;
  public final List<String> parameterNames;
  public final int parameterCount;
  public final boolean isVariadic;
  public final int registerCount;

  /** What a call costs, apart from its loops. */
  public final int steps;

  public final long[] code;

  /** The source line of each word of code. */
  public final int[] lines;

  /** Strings, and the prototypes of inner functions. */
  public final Object[] constants;

  /** For each upvalue, the enclosing function's register, or the complement of its upvalue. */
  public final int[] captures;

  public final List<String> upvalueNames;

  Prototype(
      Expr.Function source,
      int line,
      int registerCount,
      long[] code,
      int[] lines,
      Object[] constants,
      int[] captures,
      List<Local> upvalues) {
    this.name = Objects.requireNonNullElse(source.name(), "");
    this.line = line;
    this.parameterNames = names(source.parameters());
    this.parameterCount = parameterNames.size();
    this.isVariadic = source.isVariadic();
    this.registerCount = registerCount;
    this.steps = 1 + code.length / 32;
    this.code = code;
    this.lines = lines;
    this.constants = constants;
    this.captures = captures;
    this.upvalueNames = names(upvalues);
  }

  private static List<String> names(List<Local> locals) {
    String[] names = new String[locals.size()];
    for (int i = 0; i < names.length; i++) {
      names[i] = locals.get(i).name();
    }
    return List.of(names);
  }
}
