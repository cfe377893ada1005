package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

@SuppressWarnings("DoNotCallSuggester")
final class Indexing {
  static @Nullable Object get(Vm vm, @Nullable Object target, @Nullable Object key) {
    throw new UnsupportedOperationException("the interpreter is not written yet");
  }

  static void set(Vm vm, @Nullable Object target, @Nullable Object key, @Nullable Object value) {
    throw new UnsupportedOperationException("the interpreter is not written yet");
  }
}
