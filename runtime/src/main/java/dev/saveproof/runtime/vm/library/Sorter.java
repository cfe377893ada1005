package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vm;
import org.jspecify.annotations.Nullable;

/**
 * {@code table.sort}. The sort is not stable, so to leave equal elements in Luau's order it makes
 * the same comparisons: a median-of-three quicksort that falls back on heapsort.
 */
final class Sorter {
  private final Vm vm;
  private final Table table;
  private final @Nullable LuauFunction comparator;
  private final int capacity;

  private Sorter(Vm vm, Table table, @Nullable LuauFunction comparator) {
    this.vm = vm;
    this.table = table;
    this.comparator = comparator;
    this.capacity = table.arrayCapacity();
  }

  static Object sort(Args args) {
    Table table = args.table(0);
    table.checkWritable();
    int length = table.length();
    new Sorter(args.vm(), table, args.isNil(1) ? null : args.function(1))
        .quicksort(1, length, length);
    return Values.NONE;
  }

  private void quicksort(int first, int last, int allowance) {
    int low = first;
    int high = last;
    int left = allowance;
    while (low < high) {
      if (left == 0) {
        heapsort(low, high - low + 1);
        return;
      }
      int middle = (low + high) >>> 1;
      order(low, high);
      if (high - low > 1 && !order(low, middle)) {
        order(middle, high);
      }
      if (high - low <= 2) {
        return;
      }
      int pivot = partition(low, middle, high);
      left = left / 2 + left / 4;
      if (pivot - low < high - pivot) {
        quicksort(low, pivot - 1, left);
        low = pivot + 1;
      } else {
        quicksort(pivot + 1, high, left);
        high = pivot - 1;
      }
    }
  }

  /** Splits a range around its middle element, and returns where that ends up. */
  private int partition(int low, int middle, int high) {
    int pivot = high - 1;
    swap(middle, pivot);
    int up = low;
    int down = pivot;
    while (true) {
      while (less(++up, pivot)) {
        checkOrder(up < high);
      }
      while (less(pivot, --down)) {
        checkOrder(down > low);
      }
      if (down < up) {
        swap(pivot, up);
        return up;
      }
      swap(up, down);
    }
  }

  private static void checkOrder(boolean inRange) {
    if (!inRange) {
      throw new LuauError("invalid order function for sorting");
    }
  }

  private void heapsort(int first, int count) {
    for (int root = count / 2 - 1; root >= 0; root--) {
      sink(first, count, root);
    }
    for (int size = count - 1; size > 0; size--) {
      swap(first, first + size);
      sink(first, size, 0);
    }
  }

  private void sink(int first, int size, int root) {
    for (int parent = root; ; ) {
      int largest = parent;
      for (int child = 2 * parent + 1; child <= 2 * parent + 2 && child < size; child++) {
        if (less(first + largest, first + child)) {
          largest = child;
        }
      }
      if (largest == parent) {
        return;
      }
      swap(first + parent, first + largest);
      parent = largest;
    }
  }

  /** Swaps two elements if they are out of order, and tells whether they were. */
  private boolean order(int earlier, int later) {
    boolean reversed = less(later, earlier);
    if (reversed) {
      swap(earlier, later);
    }
    return reversed;
  }

  private boolean less(int left, int right) {
    vm.charge(1);
    boolean less =
        comparator == null
            ? vm.less(table.get(left), table.get(right))
            : Values.isTruthy(Values.first(vm.call(comparator, table.get(left), table.get(right))));
    if (table.arrayCapacity() != capacity) {
      throw new LuauError("table modified during sorting");
    }
    return less;
  }

  private void swap(int one, int other) {
    Object value = table.get(one);
    table.set(one, table.get(other));
    table.set(other, value);
  }
}
