package dev.saveproof.runtime.vm;

import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.vm.compiler.Prototype;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  /**
   * Like {@link #location}, but line 0 for a whole script, whose first line may declare a function.
   */
  public Location declaration() {
    return isChunk() ? new Location(program, 0) : location();
  }

  public int lastLine() {
    return IntStream.of(prototype.lines).max().orElse(prototype.line);
  }

  /** Whether it is a whole script. */
  public boolean isChunk() {
    return prototype == program.main;
  }

  /** Whether it is the game's own code: no library's, no test's and no {@code loadstring}'s. */
  public boolean isOwnCode() {
    SourceFile file = program.file();
    return file != null && file.ownership() == SourceFile.Ownership.OWN;
  }

  /** Whether it, or a function within it, has code on one of these lines. */
  public boolean hasCodeIn(int firstLine, int lastLine) {
    return hasCodeIn(prototype, firstLine, lastLine);
  }

  private static boolean hasCodeIn(Prototype function, int firstLine, int lastLine) {
    return IntStream.of(function.lines).anyMatch(line -> firstLine <= line && line <= lastLine)
        || Stream.of(function.constants)
            .anyMatch(
                constant ->
                    constant instanceof Prototype inner && hasCodeIn(inner, firstLine, lastLine));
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
