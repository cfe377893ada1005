package dev.saveproof.grammar.parser;

/** Gives number tokens their values. */
final class NumberLiterals {
  /** This many digits are exact in a double, as is the power of ten that scales them. */
  private static final int EXACT_DIGITS = 15;

  private NumberLiterals() {}

  /** Stores the value, or the fault, in {@code token} and returns its type. */
  static int read(byte[] source, int start, int end, Lexeme token) {
    long digits = 0;
    long scale = 0;
    for (int i = start; i < end; i++) {
      int c = source[i];
      if (Bytes.isDigit(c) && i - start < EXACT_DIGITS) {
        digits = digits * 10 + (c - '0');
        scale *= 10;
      } else if (c == '.' && scale == 0) {
        scale = 1;
      } else {
        return readAnyForm(Bytes.latin1(source, start, end), token);
      }
    }
    token.number = scale == 0 ? (double) digits : (double) digits / (double) scale;
    return LuauParser.NUMBER;
  }

  private static int readAnyForm(String written, Lexeme token) {
    String text = written.replace("_", "");
    boolean isInteger = text.endsWith("i");
    int radix = radix(text);
    String digits = text.substring(radix == 10 ? 0 : 2, text.length() - (isInteger ? 1 : 0));
    if (radix == 10 && !isInteger) {
      return readDecimal(written, digits, token);
    }
    if (!areDigits(digits, radix)) {
      return malformed(written, token);
    }
    long bits;
    try {
      bits = radix == 10 ? Long.parseLong(digits) : Long.parseUnsignedLong(digits, radix);
    } catch (NumberFormatException overflow) {
      if (isInteger) {
        token.text = Wording.quote(written) + " does not fit in a 64-bit integer";
        return LuauParser.BROKEN;
      }
      bits = -1; // Luau saturates.
    }
    token.integer = bits;
    token.number = bits >= 0 ? (double) bits : 2 * (double) ((bits >>> 1) | (bits & 1));
    return isInteger ? LuauParser.INTEGER : LuauParser.NUMBER;
  }

  private static int readDecimal(String written, String text, Lexeme token) {
    // Java would also take the suffixes f and d.
    if (Bytes.isNameStart(text.charAt(text.length() - 1))) {
      return malformed(written, token);
    }
    try {
      token.number = Double.parseDouble(text);
      return LuauParser.NUMBER;
    } catch (NumberFormatException notANumber) {
      return malformed(written, token);
    }
  }

  private static int radix(String text) {
    if (text.startsWith("0x") || text.startsWith("0X")) {
      return 16;
    }
    return text.startsWith("0b") || text.startsWith("0B") ? 2 : 10;
  }

  private static boolean areDigits(String text, int radix) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.digit(text.charAt(i), radix) < 0) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  private static int malformed(String written, Lexeme token) {
    String hint = written.contains("..") ? "; put a space between a number and `..`" : "";
    token.text = Wording.quote(written) + " is not a number" + hint;
    return LuauParser.BROKEN;
  }
}
