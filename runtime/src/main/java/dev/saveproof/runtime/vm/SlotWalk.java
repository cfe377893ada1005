package dev.saveproof.runtime.vm;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@link Vm#walk}: hands each slot to the host, with the path that led to it. */
final class SlotWalk extends HeapWalk {
  private final Consumer<Slot> visitor;

  /** The slot that led to each object that waits to be scanned. */
  private final ArrayDeque<Slot> parents = new ArrayDeque<>();

  private @Nullable Slot parent;

  SlotWalk(Vm vm, Consumer<Slot> visitor) {
    super(vm);
    this.visitor = visitor;
  }

  @Override
  void found(Slot.Kind kind, @Nullable Object key, Object storage, int index, Object value) {
    Slot slot = new Slot(kind, parent, key, storage, index);
    if (discover(value)) {
      parents.add(slot);
    }
    visitor.accept(slot);
  }

  @Override
  void scanning(Object holder) {
    parent = parents.poll();
  }
}
