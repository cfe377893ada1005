package dev.saveproof.runtime.vm.compiler;

/** Why a script cannot be compiled. The message is a Luau string. */
public final class CompileError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int line;

  CompileError(int line, String message) {
    super(message, null, false, false);
    this.line = line;
  }

  public int line() {
    return line;
  }
}
