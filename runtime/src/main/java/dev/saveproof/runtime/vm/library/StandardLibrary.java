package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Vm;

/** Installs Luau's standard library. */
@SuppressWarnings("DoNotCallSuggester")
public final class StandardLibrary {
  private StandardLibrary() {}

  /** Adds the base functions and the library tables, which a host may extend and then freeze. */
  public static void install(Vm vm) {
    throw new UnsupportedOperationException("the library is not written yet");
  }
}
