package dev.saveproof.grammar.parser;

import java.util.Arrays;

/** A growing stack of ints. ANTLR's own checks each access, which is slow before the JIT warms. */
final class IntStack {
  private int[] items = new int[16];
  private int size;

  int size() {
    return size;
  }

  void push(int item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, 2 * size);
    }
    items[size++] = item;
  }

  int pop() {
    return items[--size];
  }

  int peek() {
    return items[size - 1];
  }

  int get(int index) {
    return items[index];
  }
}
