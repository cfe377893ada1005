package dev.saveproof.runtime.vm.compiler;

/** Packs an instruction into a long: from the low end, 8 bits of op, 12 of a, 12 of b, 32 of c. */
public final class Instruction {
  static final int MAX_OPERAND = 0xfff;

  private Instruction() {}

  static long of(int op, int a, int b, int c) {
    return op | (long) a << 8 | (long) b << 20 | (long) c << 32;
  }

  public static int op(long instruction) {
    return (int) instruction & (Op.NEGATED - 1);
  }

  public static boolean isNegated(long instruction) {
    return (instruction & Op.NEGATED) != 0;
  }

  public static int a(long instruction) {
    return (int) instruction >>> 8 & MAX_OPERAND;
  }

  public static int b(long instruction) {
    return (int) instruction >>> 20;
  }

  public static int c(long instruction) {
    return (int) (instruction >> 32);
  }
}
