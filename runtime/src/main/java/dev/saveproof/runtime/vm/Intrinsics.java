package dev.saveproof.runtime.vm;

import dev.saveproof.runtime.vm.compiler.Intrinsic;

/**
 * Runs {@link Intrinsic} functions without a call frame or a boxed number. Anything unusual, errors
 * included, is left to the function's body.
 */
final class Intrinsics {
  private Intrinsics() {}

  /** Whether the globals hold the standard functions, and no script can put others there. */
  static boolean areSealed(Table globals) {
    for (Intrinsic intrinsic : Intrinsic.values()) {
      Object value = globals.get(intrinsic.global);
      if (!intrinsic.member.isEmpty()) {
        value = value instanceof Table table && table.frozen ? table.get(intrinsic.member) : null;
      }
      if (!intrinsic.global.isEmpty()
          && !(value instanceof HostFunction host && host.intrinsic == intrinsic)) {
        return false;
      }
    }
    return globals.frozen;
  }

  /** Carries out a {@link Op#CALL} that wants at most one result, or all, if it is a usual case. */
  static boolean tryCall(Coroutine co, Intrinsic intrinsic, int function, int end, int wanted) {
    Registers registers = co.registers;
    int count = end - function - 1;
    if (count == 1 && (intrinsic == Intrinsic.TYPE || intrinsic == Intrinsic.TYPEOF)) {
      Object value = registers.get(function + 1);
      registers.set(
          function, intrinsic == Intrinsic.TYPE ? Values.type(value) : co.vm.typeName(value));
    } else if (intrinsic == Intrinsic.INSERT) {
      return count == 2 && wanted == 0 && append(registers, function + 1);
    } else {
      double result =
          count == 1
              ? apply(intrinsic, registers.numbers[function + 1])
              : count == 2 ? apply(intrinsic, registers, function + 1) : Double.NaN;
      if (Double.isNaN(result)) {
        return false;
      }
      registers.numbers[function] = result;
    }
    if (wanted == Frame.ALL) {
      co.top = function + 1;
    }
    return true;
  }

  private static boolean append(Registers registers, int first) {
    if (registers.get(first) instanceof Table table && !table.frozen) {
      int length = table.length();
      if (length < table.array.length) {
        table.array[length] = registers.get(first + 1);
        return true;
      }
    }
    return false;
  }

  /** The result for one argument, or NaN. */
  private static double apply(Intrinsic intrinsic, double x) {
    return switch (intrinsic) {
      case ABS -> Math.abs(x);
      case CEIL -> Math.ceil(x);
      case FLOOR -> Math.floor(x);
      case SQRT -> Math.sqrt(x);
      default -> Double.NaN;
    };
  }

  /** The result for the two arguments from a register, or NaN. */
  private static double apply(Intrinsic intrinsic, Registers registers, int first) {
    double x = registers.numbers[first];
    double y = registers.numbers[first + 1];
    if (intrinsic == Intrinsic.BYTE) {
      return registers.get(first) instanceof String text && y >= 1 && y <= text.length()
          ? text.charAt((int) y - 1)
          : Double.NaN;
    }
    if (!(Math.abs(x) + Math.abs(y) < 0x1p63)) {
      return Double.NaN;
    }
    return switch (intrinsic) {
      case MAX -> y > x ? y : x;
      case MIN -> y < x ? y : x;
      case BIT_AND -> unsigned((long) x & (long) y);
      case BIT_OR -> unsigned((long) x | (long) y);
      case BIT_XOR -> unsigned((long) x ^ (long) y);
      case SHIFT_LEFT -> y >= 0 && y < 32 ? unsigned((long) x << (int) y) : Double.NaN;
      case SHIFT_RIGHT -> y >= 0 && y < 32 ? unsigned((int) (long) x >>> (int) y) : Double.NaN;
      default -> Double.NaN;
    };
  }

  private static double unsigned(long bits) {
    return (double) (bits & 0xffffffffL);
  }
}
