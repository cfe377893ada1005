package dev.saveproof.runtime.vm.compiler;

import dev.saveproof.grammar.Parse;

/** Compiles a file. */
@SuppressWarnings("DoNotCallSuggester")
public final class Compiler {
  private Compiler() {}

  public static Parse parse(byte[] source) {
    throw new UnsupportedOperationException("the compiler is not written yet");
  }

  public static Prototype compile(byte[] source, Parse parse) {
    throw new UnsupportedOperationException("the compiler is not written yet");
  }
}
