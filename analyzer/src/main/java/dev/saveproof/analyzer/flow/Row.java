package dev.saveproof.analyzer.flow;

import java.util.Arrays;
import java.util.List;

/**
 * A list that only grows, and costs nothing while it is empty. A large game has hundreds of
 * thousands of slots, and most of their lists never get an item.
 */
@SuppressWarnings("unchecked") // Only a T is ever added.
final class Row<T> {
  private static final Row<?> EMPTY = new Row<>(new Object[0]);

  private Object[] items;
  private int size;

  private Row(Object[] items) {
    this.items = items;
  }

  static <T> Row<T> empty() {
    return (Row<T>) EMPTY;
  }

  /** The row to keep from now on: this one, unless it was empty. */
  Row<T> with(T item) {
    Row<T> row = this == EMPTY ? new Row<>(new Object[2]) : this;
    if (row.size == row.items.length) {
      row.items = Arrays.copyOf(items, 3 * size);
    }
    row.items[row.size++] = item;
    return row;
  }

  int size() {
    return size;
  }

  boolean isEmpty() {
    return size == 0;
  }

  T get(int index) {
    return (T) items[index];
  }

  /** By identity. */
  boolean contains(T item) {
    for (int i = 0; i < size; i++) {
      if (items[i] == item) {
        return true;
      }
    }
    return false;
  }

  List<T> toList() {
    return (List<T>) List.of(Arrays.copyOf(items, size));
  }
}
