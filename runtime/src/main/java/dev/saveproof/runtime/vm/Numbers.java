package dev.saveproof.runtime.vm;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Luau's conversions between numbers and strings. */
public final class Numbers {
  private static final int MAX_DIGITS = 17;

  private Numbers() {}

  /** The shortest text that reads back as the same number, as {@code tostring} writes it. */
  public static String format(double number) {
    long whole = (long) number;
    if ((double) whole == number && Math.abs(number) <= 0x1p53) {
      return whole == 0 && 1 / number < 0 ? "-0" : Long.toString(whole);
    }
    if (Double.isNaN(number)) {
      return "nan";
    }
    if (Double.isInfinite(number)) {
      return number < 0 ? "-inf" : "inf";
    }
    BigDecimal decimal = shortest(Math.abs(number));
    String sign = number < 0 ? "-" : "";
    int exponent = decimal.precision() - decimal.scale() - 1;
    if (exponent >= -6 && exponent <= 20) {
      return sign + decimal.toPlainString();
    }
    String digits = decimal.unscaledValue().toString();
    return sign
        + digits.charAt(0)
        + (digits.length() > 1 ? "." + digits.substring(1) : "")
        + exponent(exponent);
  }

  /** The end of a number in scientific notation, such as {@code e-07}. */
  public static String exponent(int exponent) {
    return (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
  }

  // Before Java 19, Double.toString can give a digit too many, or not the nearest last digit.
  private static BigDecimal shortest(double number) {
    BigDecimal best = BigDecimal.valueOf(number).stripTrailingZeros();
    if (best.precision() < 15 && number >= Double.MIN_NORMAL) {
      return best;
    }
    BigDecimal exact = new BigDecimal(number);
    for (int digits = Math.min(best.precision(), MAX_DIGITS); digits > 0; digits--) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (rounded.doubleValue() != number) {
        // Just above a power of two, doubles are spaced twice as widely as below it.
        rounded = exact.round(new MathContext(digits, RoundingMode.UP));
      }
      if (rounded.doubleValue() != number) {
        break;
      }
      best = rounded;
    }
    return best.stripTrailingZeros();
  }

  /** The number that a string spells, as {@code tonumber} reads it, or null. */
  static @Nullable Double parse(String text) {
    String trimmed = trim(text);
    Double magnitude = parseMagnitude(withoutSign(trimmed));
    return magnitude != null && trimmed.startsWith("-") ? Double.valueOf(-magnitude) : magnitude;
  }

  /**
   * A whole number in a base, or null. Like C's strtoull, it wraps a negative and caps a large one.
   */
  public static @Nullable Double parseUnsigned(String text, int radix) {
    String trimmed = trim(text);
    String digits = withoutSign(trimmed);
    if (radix == 16 && digits.regionMatches(true, 0, "0x", 0, 2)) {
      digits = digits.substring(2);
    }
    if (digits.isEmpty() || skipDigits(digits, 0, radix) < digits.length()) {
      return null;
    }
    try {
      long value = Long.parseUnsignedLong(digits, radix);
      return Double.valueOf(Long.toUnsignedString(trimmed.startsWith("-") ? -value : value));
    } catch (NumberFormatException tooLarge) {
      return 0x1p64;
    }
  }

  private static String withoutSign(String text) {
    return text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
  }

  /** What C sees of a string, without the white space around it. */
  private static String trim(String text) {
    int end = text.indexOf(0) < 0 ? text.length() : text.indexOf(0);
    int start = 0;
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (end > start && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static @Nullable Double parseMagnitude(String text) {
    if (text.equalsIgnoreCase("inf") || text.equalsIgnoreCase("infinity")) {
      return Double.POSITIVE_INFINITY;
    }
    if (text.equalsIgnoreCase("nan")) {
      return Double.NaN;
    }
    boolean hex = text.startsWith("0x") || text.startsWith("0X");
    int radix = hex ? 16 : 10;
    int start = hex ? 2 : 0;
    int at = skipDigits(text, start, radix);
    int digits = at - start;
    if (at < text.length() && text.charAt(at) == '.') {
      at = skipDigits(text, at + 1, radix);
      digits = at - start - 1;
    }
    if (digits == 0) {
      return null;
    }
    if (at == text.length()) {
      return Double.valueOf(hex ? text + "p0" : text);
    }
    if ((text.charAt(at++) | 0x20) != (hex ? 'p' : 'e')) {
      return null;
    }
    if (text.startsWith("+", at) || text.startsWith("-", at)) {
      at++;
    }
    boolean valid = at < text.length() && skipDigits(text, at, 10) == text.length();
    return valid ? Double.valueOf(text) : null;
  }

  private static int skipDigits(String text, int from, int radix) {
    int at = from;
    while (at < text.length() && Character.digit(text.charAt(at), radix) >= 0) {
      at++;
    }
    return at;
  }

  /** White space in the C locale. */
  public static boolean isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  /** {@code base ^ exponent}, as in C and the same on every machine. */
  public static double power(double base, double exponent) {
    if (exponent == 2) {
      return base * base;
    }
    boolean isOne = base == 1 || (base == -1 && Double.isInfinite(exponent));
    return isOne ? 1 : StrictMath.pow(base, exponent);
  }
}
