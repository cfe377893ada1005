package dev.saveproof.runtime.vm;

/**
 * The library functions whose usual case the interpreter works out on its registers, without a call
 * frame or a boxed number. Anything unusual, errors included, goes to the function's body.
 */
public enum Intrinsic {
  /** {@code next}, as the generator of a loop. */
  NEXT,
  /** The generator that {@code ipairs} returns. */
  NEXT_ELEMENT,
  ABS,
  CEIL,
  FLOOR,
  SQRT,
  MAX,
  MIN,
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  BYTE,
  TYPE,
  TYPEOF;

  /** Makes a call that wants at most one result, or all of them, if it is a usual case. */
  static boolean tryCall(Coroutine co, int function, int end, int wanted) {
    Registers registers = co.registers;
    int count = end - function - 1;
    if (!Double.isNaN(registers.numbers[function])
        || !(registers.objects[function] instanceof HostFunction host)
        || host.intrinsic == null
        || count < 1
        || count > 2) {
      return false;
    }
    if (host.intrinsic == TYPE || host.intrinsic == TYPEOF) {
      Object value = registers.get(function + 1);
      registers.set(function, host.intrinsic == TYPE ? Values.type(value) : co.vm.typeName(value));
    } else {
      double result =
          count == 1
              ? host.intrinsic.apply(registers.numbers[function + 1])
              : host.intrinsic.apply(registers, function + 1);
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

  /** The result for one argument, or NaN. */
  private double apply(double x) {
    return switch (this) {
      case ABS -> Math.abs(x);
      case CEIL -> Math.ceil(x);
      case FLOOR -> Math.floor(x);
      case SQRT -> Math.sqrt(x);
      default -> Double.NaN;
    };
  }

  /** The result for the two arguments from a register, or NaN. */
  private double apply(Registers registers, int first) {
    double x = registers.numbers[first];
    double y = registers.numbers[first + 1];
    if (this == BYTE) {
      return Double.isNaN(x)
              && registers.objects[first] instanceof String text
              && y >= 1
              && y <= text.length()
          ? text.charAt((int) y - 1)
          : Double.NaN;
    }
    if (!(Math.abs(x) + Math.abs(y) < 0x1p63)) {
      return Double.NaN;
    }
    return switch (this) {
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
