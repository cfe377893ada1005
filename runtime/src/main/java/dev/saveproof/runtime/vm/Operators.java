package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

@SuppressWarnings("DoNotCallSuggester")
final class Operators {
  static boolean equal(Vm vm, @Nullable Object left, @Nullable Object right) {
    throw new UnsupportedOperationException("the interpreter is not written yet");
  }

  static boolean less(Vm vm, @Nullable Object left, @Nullable Object right, boolean orEqual) {
    throw new UnsupportedOperationException("the interpreter is not written yet");
  }

  static String describe(Vm vm, @Nullable Object value) {
    throw new UnsupportedOperationException("the interpreter is not written yet");
  }
}
