package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Vm;

/** A string under construction, whose memory is metered before it is taken. */
final class Text {
  /** Luau's longest string. */
  static final int MAX_LENGTH = 1 << 30;

  private final Vm vm;
  private final StringBuilder bytes = new StringBuilder();
  private long paidFor = 64;

  Text(Vm vm) {
    this.vm = vm;
  }

  private void reserve(long more) {
    long needed = bytes.length() + more;
    if (needed > paidFor) {
      paidFor = Math.max(needed, paidFor + paidFor / 2);
      vm.allocate(paidFor);
    }
  }

  Text add(char c) {
    reserve(1);
    bytes.append(c);
    return this;
  }

  Text add(String text) {
    reserve(text.length());
    bytes.append(text);
    return this;
  }

  Text add(String text, int from, int to) {
    return to - from == 1 ? add(text.charAt(from)) : add(text.substring(from, to));
  }

  Text repeat(char c, int count) {
    if (count > 0) {
      reserve(count);
      bytes.append(String.valueOf(c).repeat(count));
    }
    return this;
  }

  int length() {
    return bytes.length();
  }

  @Override
  public String toString() {
    return bytes.toString();
  }
}
