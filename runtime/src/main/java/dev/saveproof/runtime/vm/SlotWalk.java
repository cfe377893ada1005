package dev.saveproof.runtime.vm;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@link Vm#walk}: hands each slot to the host, with the path that led to it. */
final class SlotWalk extends HeapWalk {
  private static final int PLAIN_FIELDS_PER_TABLE = 2000;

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

  @Override
  void scanTable(Table table) {
    int plainFields = 0;
    for (int at = table.next(0); at != 0; at = table.next(at)) {
      Object value = table.valueAt(at);
      if (isObject(value) || ++plainFields <= PLAIN_FIELDS_PER_TABLE) {
        found(Slot.Kind.FIELD, table.keyAt(at), table, 0, value);
      }
      if (at > table.array.length && isObject(table.keyAt(at))) {
        reference(table.keyAt(at));
      }
    }
    reference(table.metatable);
  }
}
