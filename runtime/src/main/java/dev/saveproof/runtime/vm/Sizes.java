package dev.saveproof.runtime.vm;

/** Estimates, in bytes, of what values take on the Java heap. */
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

  private Sizes() {}
}
