package dev.saveproof.runtime.vm;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A coroutine's values, kept so that arithmetic allocates nothing and touches no object.
 *
 * <p>A register holds {@code numbers[i]} unless that is NaN, and then it holds {@code objects[i]}.
 * So a true NaN is a boxed object, and writing a number leaves a stale object behind.
 */
final class Registers {
  private static final int INITIAL_SIZE = 16;

  double[] numbers = new double[INITIAL_SIZE];
  @Nullable Object[] objects = new Object[INITIAL_SIZE];

  @Nullable Object get(int index) {
    double number = numbers[index];
    return Double.isNaN(number) ? objects[index] : (Object) number;
  }

  void set(int index, @Nullable Object value) {
    numbers[index] = value instanceof Double boxed ? boxed : Double.NaN;
    objects[index] = value;
  }

  void setNumber(int index, double number) {
    numbers[index] = number;
    if (Double.isNaN(number)) {
      objects[index] = number;
    }
  }

  void copy(int from, int to) {
    double number = numbers[from];
    numbers[to] = number;
    if (Double.isNaN(number)) {
      objects[to] = objects[from];
    }
  }

  void clear(int from, int to) {
    for (int index = from; index < to; index++) {
      numbers[index] = Double.NaN;
      objects[index] = null;
    }
  }

  @Nullable Object[] slice(int from, int to) {
    if (to <= from) {
      return Values.NONE;
    }
    @Nullable Object[] values = new Object[to - from];
    for (int index = from; index < to; index++) {
      values[index - from] = get(index);
    }
    return values;
  }

  void resize(int size) {
    numbers = Arrays.copyOf(numbers, size);
    objects = Arrays.copyOf(objects, size);
  }
}
