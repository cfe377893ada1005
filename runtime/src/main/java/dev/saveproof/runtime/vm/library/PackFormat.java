package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;

/** Reads the format of {@code string.pack}, one field at a time. */
final class PackFormat {
  private static final int MAX_INTEGER_SIZE = 16;

  /** What a field holds. */
  enum Kind {
    SIGNED,
    UNSIGNED,
    FLOAT,
    FIXED_STRING,
    COUNTED_STRING,
    TERMINATED_STRING,
    /** Padding, or a setting that takes no room. */
    NOTHING
  }

  private final Args args;
  private final String format;
  private int at;
  private int maxAlignment = 1;

  boolean littleEndian = true;
  Kind kind = Kind.NOTHING;
  int size;

  /** The bytes to skip before the field. */
  int padding;

  PackFormat(Args args) {
    this.args = args;
    String text = args.string(0);
    this.format = text.indexOf(0) < 0 ? text : text.substring(0, text.indexOf(0));
    args.vm().charge(text.length());
  }

  /** Moves to the next field, which would start at an offset; false if there is none. */
  boolean next(long offset) {
    if (at == format.length()) {
      return false;
    }
    boolean alignsOnly = format.charAt(at) == 'X';
    readOption();
    if (alignsOnly) {
      if (at < format.length()) {
        readOption();
      }
      Library.check(
          args, size > 0 && kind != Kind.FIXED_STRING, 0, "invalid next option for option 'X'");
    }
    int alignment = kind == Kind.FIXED_STRING ? 1 : Math.max(1, Math.min(size, maxAlignment));
    Library.check(
        args, Integer.bitCount(alignment) == 1, 0, "format asks for alignment not power of 2");
    padding = (int) (-offset & (alignment - 1));
    if (alignsOnly) {
      field(Kind.NOTHING, 0);
    }
    return true;
  }

  private void readOption() {
    char option = format.charAt(at++);
    Kind integer = Character.isUpperCase(option) ? Kind.UNSIGNED : Kind.SIGNED;
    field(Kind.NOTHING, 0);
    switch (option) {
      case 'b', 'B' -> field(integer, 1);
      case 'h', 'H' -> field(integer, 2);
      case 'j', 'J', 'T' -> field(integer, 4);
      case 'l', 'L' -> field(integer, 8);
      case 'i', 'I' -> field(integer, integerSize(4));
      case 'f' -> field(Kind.FLOAT, 4);
      case 'd', 'n' -> field(Kind.FLOAT, 8);
      case 's' -> field(Kind.COUNTED_STRING, integerSize(4));
      case 'c' -> field(Kind.FIXED_STRING, number(-1));
      case 'z' -> field(Kind.TERMINATED_STRING, 0);
      case 'x' -> field(Kind.NOTHING, 1);
      case '<', '=', '>' -> littleEndian = option != '>';
      case '!' -> maxAlignment = integerSize(8);
      case ' ', 'X' -> {}
      default -> throw new LuauError("invalid format option '" + option + "'");
    }
    if (size < 0) {
      throw new LuauError("missing size for format option 'c'");
    }
  }

  private void field(Kind kind, int size) {
    this.kind = kind;
    this.size = size;
  }

  private int number(int otherwise) {
    int start = at;
    long number = 0;
    while (at < format.length() && Character.isDigit(format.charAt(at))) {
      number = 10 * number + format.charAt(at++) - '0';
      if (number > Text.MAX_LENGTH) {
        throw new LuauError("size specifier is too large");
      }
    }
    return at == start ? otherwise : (int) number;
  }

  private int integerSize(int otherwise) {
    int size = number(otherwise);
    if (size < 1 || size > MAX_INTEGER_SIZE) {
      throw new LuauError("integral size (" + size + ") out of limits [1,16]");
    }
    return size;
  }
}
