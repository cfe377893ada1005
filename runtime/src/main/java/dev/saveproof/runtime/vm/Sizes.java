package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

/** Estimates, in bytes, of what values take on the Java heap; and in steps, of slow work. */
final class Sizes {
  static final long TABLE = 104;
  static final long NUMBER = 24;
  static final long STRING = 48;
  static final long CLOSURE = 56;
  static final long CELL = 32;
  static final long COROUTINE = 512;
  static final long REGISTER = 12;
  static final long FRAME = 56;
  static final long REFERENCE = 4;

  /** A new array element, with the boxed number that it may come to hold. */
  static final long ELEMENT = REFERENCE + NUMBER;

  /** A new node, with a boxed key and value. */
  static final long NODE = 2 * ELEMENT + 8;

  static final long CODE_PER_SOURCE_BYTE = 8;

  /** Steps that take about as long as raising an error. */
  static final int ERROR_STEPS = 64;

  /** Steps that take about as long as writing out a fraction. */
  static final int FORMAT_STEPS = 32;

  private Sizes() {}

  /** What a value from the host takes, supposing that the host has just made it. */
  static long ifNew(@Nullable Object value) {
    if (value instanceof String text) {
      return STRING + text.length();
    }
    return value instanceof HostObject || value instanceof HostFunction ? TABLE : 0;
  }
}
