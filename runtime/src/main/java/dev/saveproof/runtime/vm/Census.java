package dev.saveproof.runtime.vm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds up the reachable heap, and drops the references that it would otherwise have to count. */
final class Census extends HeapWalk {
  /** Shorter strings are counted at each use, which is cheaper than remembering them. */
  private static final int SHARED_STRING = 32;

  private final Set<Object> shared = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Table> weakTables = new ArrayList<>();
  private long bytes;

  Census(Vm vm) {
    super(vm);
  }

  long measure() {
    walkAll();
    for (Table table : weakTables) {
      for (int at = table.next(0); at != 0; at = table.next(at)) {
        if (isGarbage(table.keyAt(at)) || isGarbage(table.valueAt(at))) {
          table.store(table.keyAt(at), null);
        }
      }
    }
    return bytes;
  }

  private boolean isGarbage(Object value) {
    return isObject(value) && !isSeen(value);
  }

  @Override
  void found(Slot.Kind kind, @Nullable Object key, Object storage, int index, Object value) {
    count(value);
  }

  private void count(@Nullable Object value) {
    if (value instanceof String text) {
      if (text.length() < SHARED_STRING || shared.add(text)) {
        bytes += Sizes.STRING + text.length();
      }
    } else if (value instanceof Double || value instanceof Vector) {
      bytes += Sizes.NUMBER;
    } else if (value != null) {
      discover(value);
    }
  }

  @Override
  void scanning(Object holder) {
    if (holder instanceof Table table) {
      bytes += Sizes.TABLE + Sizes.REFERENCE * (table.array.length + 2L * table.nodes.length);
    } else if (holder instanceof Closure closure) {
      bytes += Sizes.CLOSURE + Sizes.CELL * closure.upvalues.length;
      if (closure.program.file() == null && shared.add(closure.program)) {
        bytes += closure.program.size;
      }
    } else if (holder instanceof Coroutine co) {
      co.dropStaleReferences();
      bytes += Sizes.COROUTINE + Sizes.REGISTER * co.registers.numbers.length;
      bytes += Sizes.FRAME * co.frames.length;
    } else if (holder instanceof Buffer buffer) {
      bytes += Sizes.STRING + buffer.bytes().length;
    } else {
      bytes += holder instanceof HostObject object ? object.size() : Sizes.CLOSURE;
    }
  }

  @Override
  void scanTable(Table table) {
    String mode =
        vm.host().clearsWeakTables()
                && Operators.metamethod(vm, table, "__mode") instanceof String text
            ? text
            : "";
    boolean weakKeys = mode.indexOf('k') >= 0;
    boolean weakValues = mode.indexOf('v') >= 0;
    if (weakKeys || weakValues) {
      weakTables.add(table);
    }
    for (Object value : table.array) {
      countUnlessWeak(value, weakValues);
    }
    for (int node = 0; node < table.nodes.length; node += 2) {
      countUnlessWeak(table.nodes[node], weakKeys);
      countUnlessWeak(table.nodes[node + 1], weakValues);
    }
    count(table.metatable);
  }

  private void countUnlessWeak(@Nullable Object value, boolean weak) {
    if (!weak || !isObject(value)) {
      count(value);
    }
  }
}
