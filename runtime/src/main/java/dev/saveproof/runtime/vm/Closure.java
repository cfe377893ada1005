package dev.saveproof.runtime.vm;

import dev.saveproof.runtime.vm.compiler.Prototype;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function written in Luau, with the variables that it captured. */
public final class Closure extends LuauFunction {
  final Program program;
  final Prototype prototype;

  /** A {@link Cell} for a variable that is assigned somewhere, otherwise its value. */
  final @Nullable Object[] upvalues;

  Table environment;
  int address;
  int mark;

  Closure(Program program, Prototype prototype, @Nullable Object[] upvalues, Table environment) {
    this.program = program;
    this.prototype = prototype;
    this.upvalues = upvalues;
    this.environment = environment;
  }

  @Override
  public String name() {
    return prototype.name;
  }

  /** Where the function is declared. */
  public Location location() {
    return new Location(program, prototype.line);
  }

  public int parameterCount() {
    return prototype.parameterCount;
  }

  /** The declared parameters, with {@code self} first for a method. */
  public List<String> parameterNames() {
    return prototype.parameterNames;
  }

  public boolean isVariadic() {
    return prototype.isVariadic;
  }

  /** The table that holds its globals. */
  public Table environment() {
    return environment;
  }

  public void setEnvironment(Table environment) {
    this.environment = environment;
  }
}
