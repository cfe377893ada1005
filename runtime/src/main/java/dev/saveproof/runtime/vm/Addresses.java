package dev.saveproof.runtime.vm;

import java.util.Map;
import java.util.WeakHashMap;

/** Gives objects identities that follow from the seed and the order in which they are asked for. */
final class Addresses {
  private final long seed;

  /** Host functions and objects may be shared between VMs, so their numbers are kept here. */
  private final Map<Object, Integer> shared = new WeakHashMap<>();

  private int last;

  Addresses(long seed) {
    this.seed = seed * 0xd1342543de82ef95L;
  }

  int hash(Object value) {
    return (int) of(value);
  }

  /** Distinct for distinct objects, since each step can be undone. */
  long of(Object value) {
    long bits = (seed + serial(value)) * 0x9e3779b97f4a7c15L;
    bits = (bits ^ bits >>> 32) * 0xbf58476d1ce4e5b9L;
    return bits ^ bits >>> 32;
  }

  private int serial(Object value) {
    if (value instanceof Table table) {
      table.address = keep(table.address);
      return table.address;
    } else if (value instanceof Closure closure) {
      closure.address = keep(closure.address);
      return closure.address;
    } else if (value instanceof Coroutine coroutine) {
      coroutine.address = keep(coroutine.address);
      return coroutine.address;
    } else if (value instanceof Buffer buffer) {
      buffer.address = keep(buffer.address);
      return buffer.address;
    }
    return shared.computeIfAbsent(value, unused -> ++last);
  }

  private int keep(int serial) {
    return serial != 0 ? serial : ++last;
  }
}
