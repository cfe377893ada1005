package dev.saveproof.runtime.vm;

import java.util.function.Consumer;

@SuppressWarnings("DoNotCallSuggester")
final class SlotWalk {
  SlotWalk(Vm vm, Consumer<Slot> visitor) {}

  void walkAll() {
    throw new UnsupportedOperationException("the interpreter is not written yet");
  }

  void walkFrom(Object root) {
    throw new UnsupportedOperationException("the interpreter is not written yet");
  }
}
