package dev.saveproof.runtime.vm;

/** A fixed-size block of mutable bytes. Create one with {@link Vm#newBuffer}. */
public final class Buffer {
  private final byte[] bytes;
  int address;

  Buffer(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The contents themselves, not a copy. */
  public byte[] bytes() {
    return bytes;
  }
}
