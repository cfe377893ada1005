package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

@SuppressWarnings("DoNotCallSuggester")
final class Calls {
  static final int MAX_NESTING = 200;

  static LuauError overflow(Vm vm, String message) {
    throw new UnsupportedOperationException("the interpreter is not written yet");
  }

  static void resume(Coroutine co, @Nullable Object[] values, @Nullable LuauError failure) {
    throw new UnsupportedOperationException("the interpreter is not written yet");
  }

  static @Nullable Object[] callFromHost(
      Coroutine co, @Nullable Object function, @Nullable Object[] arguments) {
    throw new UnsupportedOperationException("the interpreter is not written yet");
  }
}
