package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.compiler.Intrinsic;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/** {@code bit32}. */
final class BitLibrary {
  private BitLibrary() {}

  static Library create() {
    return new Library()
        .function("arshift", BitLibrary::arithmeticShift)
        .function("band", Intrinsic.BIT_AND, args -> fold(args, -1, (x, y) -> x & y))
        .function("bnot", unary(x -> ~x))
        .function("bor", Intrinsic.BIT_OR, args -> fold(args, 0, (x, y) -> x | y))
        .function("bxor", Intrinsic.BIT_XOR, args -> fold(args, 0, (x, y) -> x ^ y))
        .function("btest", args -> fold(args, -1, (x, y) -> x & y) != 0)
        .function("extract", BitLibrary::extract)
        .function("lrotate", byCount(Integer::rotateLeft))
        .function("lshift", Intrinsic.SHIFT_LEFT, byCount(BitLibrary::shiftLeft))
        .function("replace", BitLibrary::replace)
        .function("rrotate", byCount(Integer::rotateRight))
        .function("rshift", Intrinsic.SHIFT_RIGHT, byCount((x, count) -> shiftLeft(x, -count)))
        .function("countlz", unary(Integer::numberOfLeadingZeros))
        .function("countrz", unary(Integer::numberOfTrailingZeros))
        .function("byteswap", unary(Integer::reverseBytes));
  }

  private static int bits(Args args, int index) {
    return (int) Library.int64(args, index);
  }

  private static double unsigned(int bits) {
    return (double) Integer.toUnsignedLong(bits);
  }

  private static HostFunction.Body unary(IntUnaryOperator operator) {
    return args -> unsigned(operator.applyAsInt(bits(args, 0)));
  }

  private static HostFunction.Body byCount(IntBinaryOperator operator) {
    return args -> unsigned(operator.applyAsInt(bits(args, 0), args.integer(1)));
  }

  private static double fold(Args args, int identity, IntBinaryOperator operator) {
    int result = identity;
    for (int i = 0; i < args.count(); i++) {
      result = operator.applyAsInt(result, bits(args, i));
    }
    return unsigned(result);
  }

  private static int shiftLeft(int bits, int count) {
    if (count <= -Integer.SIZE || count >= Integer.SIZE) {
      return 0;
    }
    return count < 0 ? bits >>> -count : bits << count;
  }

  private static Object arithmeticShift(Args args) {
    int bits = bits(args, 0);
    int count = args.integer(1);
    return unsigned(count < 0 ? shiftLeft(bits, -count) : bits >> Math.min(count, 31));
  }

  /** The mask of the field that two arguments give by its position and width. */
  private static int field(Args args, int index) {
    int position = args.integer(index);
    int width = args.integer(index + 1, 1);
    Library.check(args, position >= 0, index, "field cannot be negative");
    Library.check(args, width > 0, index + 1, "width must be positive");
    if (width > Integer.SIZE - position) {
      throw new LuauError("trying to access non-existent bits");
    }
    return -1 >>> (Integer.SIZE - width) << position;
  }

  private static Object extract(Args args) {
    return unsigned((bits(args, 0) & field(args, 1)) >>> args.integer(1));
  }

  private static Object replace(Args args) {
    int bits = bits(args, 0);
    int replacement = bits(args, 1);
    int mask = field(args, 2);
    return unsigned((bits & ~mask) | (replacement << args.integer(2) & mask));
  }
}
