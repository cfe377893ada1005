package dev.saveproof.grammar.parser;

import java.util.Arrays;
import java.util.List;

/** A stack of parts that wait for the node that will hold them. */
@SuppressWarnings("unchecked") // Only a T is ever pushed.
final class Pile<T> {
  private Object[] items = new Object[16];
  private int size;

  int size() {
    return size;
  }

  void push(T item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, 2 * size);
    }
    items[size++] = item;
  }

  T pop() {
    return (T) items[--size];
  }

  T peek() {
    return (T) items[size - 1];
  }

  T get(int index) {
    return (T) items[index];
  }

  /** Removes everything above {@code mark}, and returns it in order. */
  List<T> take(int mark) {
    int end = size;
    size = mark;
    return (List<T>)
        switch (end - mark) {
          case 0 -> List.of();
          case 1 -> List.of(items[mark]);
          case 2 -> List.of(items[mark], items[mark + 1]);
          case 3 -> List.of(items[mark], items[mark + 1], items[mark + 2]);
          default -> List.of(Arrays.copyOfRange(items, mark, end));
        };
  }
}
