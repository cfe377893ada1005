package dev.saveproof.runtime.vm;

@SuppressWarnings("DoNotCallSuggester")
final class Census {
  Census(Vm vm) {}

  long measure() {
    throw new UnsupportedOperationException("the interpreter is not written yet");
  }
}
