package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

/**
 * The {@code ..} operator and backtick strings, over a range of registers that they may clobber.
 */
final class Concatenation {
  private Concatenation() {}

  /** Works from the right, joining each run of strings and numbers in one go. */
  static @Nullable Object join(Vm vm, Registers registers, int first, int end) {
    int last = end - 1;
    while (last > first) {
      int start = last + 1;
      while (start > first && isText(registers, start - 1)) {
        start--;
      }
      if (start < last) {
        for (int register = start; register <= last; register++) {
          registers.set(register, Operators.text(vm, registers.get(register)));
        }
        registers.set(start, joinStrings(vm, registers.objects, start, last + 1));
        last = start;
      } else {
        last--;
        Object left = registers.get(last);
        registers.set(
            last, Operators.overloaded(vm, Operator.CONCAT, left, registers.get(last + 1)));
      }
    }
    return registers.get(first);
  }

  static String interpolate(Vm vm, Registers registers, int first, int end) {
    for (int register = first; register < end; register++) {
      registers.set(register, Operators.describe(vm, registers.get(register)));
    }
    return joinStrings(vm, registers.objects, first, end);
  }

  private static boolean isText(Registers registers, int register) {
    return !Double.isNaN(registers.numbers[register])
        || registers.objects[register] instanceof String
        || registers.objects[register] instanceof Double;
  }

  private static String joinStrings(Vm vm, @Nullable Object[] parts, int first, int end) {
    long length = 0;
    for (int i = first; i < end; i++) {
      length += ((String) parts[i]).length();
    }
    vm.meter.allocate(Sizes.STRING + length);
    if (end - first == 2) {
      return ((String) parts[first]).concat((String) parts[first + 1]);
    }
    StringBuilder joined = new StringBuilder((int) length);
    for (int i = first; i < end; i++) {
      joined.append((String) parts[i]);
    }
    return joined.toString();
  }
}
