package dev.saveproof.runtime.vm;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A breadth-first traversal of what scripts can reach, which subclasses look at slot by slot. */
abstract class HeapWalk {
  final Vm vm;
  private final int mark;
  private final Set<Object> unmarkable = Collections.newSetFromMap(new IdentityHashMap<>());
  private final ArrayDeque<Object> pending = new ArrayDeque<>();

  HeapWalk(Vm vm) {
    this.vm = vm;
    this.mark = ++vm.mark;
  }

  /** A slot of the object being scanned holds a value; the rest is as {@link Slot} has it. */
  abstract void found(
      Slot.Kind kind, @Nullable Object key, Object storage, int index, Object value);

  /** The slots that follow belong to this object. Objects come in the order of their discovery. */
  abstract void scanning(Object holder);

  final void walkAll() {
    reference(vm.globals());
    reference(vm.stringMetatable);
    vm.host().roots(this::reference);
    for (Coroutine co = vm.current; co != null; co = co.resumer) {
      reference(co);
    }
    for (Coroutine co : vm.waiting) {
      reference(co);
    }
    drain();
  }

  final void walkFrom(Object root) {
    reference(root);
    drain();
  }

  /** Queues a value that has slots and is new to this walk, and tells whether it did. */
  final boolean discover(Object value) {
    if (!isObject(value) || isSeen(value)) {
      return false;
    }
    if (value instanceof Table table) {
      table.mark = mark;
    } else if (value instanceof Closure closure) {
      closure.mark = mark;
    } else {
      unmarkable.add(value);
    }
    pending.add(value);
    return true;
  }

  /** Whether a value has an identity. */
  static boolean isObject(@Nullable Object value) {
    return !(value == null
        || value instanceof Double
        || value instanceof String
        || value instanceof Boolean
        || value instanceof Vector);
  }

  final boolean isSeen(Object value) {
    if (value instanceof Table table) {
      return table.mark == mark;
    }
    return value instanceof Closure closure ? closure.mark == mark : unmarkable.contains(value);
  }

  private void drain() {
    for (Object holder = pending.poll(); holder != null; holder = pending.poll()) {
      scanning(holder);
      if (holder instanceof Table table) {
        scanTable(table);
      } else if (holder instanceof Closure closure) {
        for (int i = 0; i < closure.upvalues.length; i++) {
          String name = closure.prototype.upvalueNames.get(i);
          variable(Slot.Kind.UPVALUE, name, closure.upvalues, i, closure.upvalues[i]);
        }
        reference(closure.environment);
      } else if (holder instanceof Coroutine co) {
        scanCoroutine(co);
      } else if (holder instanceof HostObject object) {
        object.references(this::reference);
      } else if (holder instanceof HostFunction function) {
        for (Object value : function.held) {
          reference(value);
        }
      } else if (holder instanceof Userdata userdata) {
        reference(userdata.metatable());
      }
    }
  }

  abstract void scanTable(Table table);

  private void scanCoroutine(Coroutine co) {
    int end = co.liveRegisters();
    for (int i = 0; i < end; i++) {
      variable(Slot.Kind.LOCAL, null, co.registers, i, co.registers.get(i));
    }
    for (int depth = 0; depth < co.depth; depth++) {
      Frame frame = co.frames[depth];
      if (frame.closure != null && frame.closure.prototype.isVariadic) {
        for (int i = 0; i < frame.varargs.length; i++) {
          variable(Slot.Kind.LOCAL, null, frame.varargs, i, frame.varargs[i]);
        }
      }
    }
    LuauError error = co.error();
    reference(error == null ? null : error.value);
    reference(co.environment());
  }

  private void variable(
      Slot.Kind kind, @Nullable String name, Object storage, int index, @Nullable Object value) {
    if (value instanceof Cell cell) {
      Object content = cell.get();
      if (cell.mark != mark && content != null) {
        cell.mark = mark;
        found(Slot.Kind.UPVALUE, cell.name, cell, 0, content);
      }
    } else if (value != null) {
      found(kind, name, storage, index, value);
    }
  }

  final void reference(@Nullable Object reference) {
    Object value = Values.normalize(reference);
    if (value != null) {
      found(Slot.Kind.REFERENCE, null, value, 0, value);
    }
  }
}
