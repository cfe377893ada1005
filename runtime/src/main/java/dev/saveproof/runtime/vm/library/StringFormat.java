package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** {@code string.format}, which follows C's printf. Java's own formatter rounds differently. */
final class StringFormat {
  private static final String FLAGS = "-+ #0";
  private static final int UNSET = -1;
  private static final int STEPS_PER_FRACTION = 32;

  private final Args args;
  private final String format;
  private final Text out;
  private int at;
  private int argument;

  // The conversion being written.
  private String flags = "";
  private int width;
  private int precision;

  private StringFormat(Args args) {
    this.args = args;
    this.format = args.string(0);
    this.out = new Text(args.vm());
  }

  static Object format(Args args) {
    return new StringFormat(args).run();
  }

  private String run() {
    args.vm().charge(format.length() >> 2);
    while (at < format.length()) {
      char c = format.charAt(at++);
      if (c != '%' || accept('%')) {
        out.add(c);
      } else if (accept('*')) {
        out.add(args.vm().describe(args.any(++argument)));
      } else {
        args.any(++argument);
        readSpecification();
        convert(at < format.length() ? format.charAt(at++) : 0);
      }
    }
    return out.toString();
  }

  private boolean accept(char expected) {
    boolean found = at < format.length() && format.charAt(at) == expected;
    at += found ? 1 : 0;
    return found;
  }

  private void readSpecification() {
    int start = at;
    while (at < format.length() && FLAGS.indexOf(format.charAt(at)) >= 0) {
      at++;
    }
    if (at - start > FLAGS.length()) {
      throw new LuauError("invalid format (repeated flags)");
    }
    flags = format.substring(start, at);
    width = readNumber();
    precision = accept('.') ? readNumber() : UNSET;
  }

  private int readNumber() {
    int number = 0;
    for (int digits = 0; at < format.length() && Character.isDigit(format.charAt(at)); digits++) {
      if (digits == 2) {
        throw new LuauError("invalid format (width or precision too long)");
      }
      number = 10 * number + format.charAt(at++) - '0';
    }
    return number;
  }

  private boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }

  private void convert(char conversion) {
    switch (conversion) {
      case 'c' -> pad("", String.valueOf((char) (args.integer(argument) & 0xff)), false);
      case 'd', 'i' -> {
        long value = Library.int64(args, argument);
        integer(sign(value < 0), Long.toUnsignedString(value < 0 ? -value : value));
      }
      case 'o', 'u', 'x', 'X' -> unsigned(conversion);
      case 'e', 'E', 'f', 'g', 'G' -> fraction(conversion);
      case 'q' -> quote(args.string(argument));
      case 's' -> string(args.string(argument));
      case '*' -> throw new LuauError("'%*' does not take a form");
      case 0 -> throw new LuauError("invalid option '%");
      default -> throw new LuauError("invalid option '%" + conversion + "' to 'format'");
    }
  }

  private void pad(String prefix, String body, boolean mayUseZeros) {
    int gap = width - prefix.length() - body.length();
    if (has('-')) {
      out.add(prefix).add(body).repeat(' ', gap);
    } else if (mayUseZeros && has('0')) {
      out.add(prefix).repeat('0', gap).add(body);
    } else {
      out.repeat(' ', gap).add(prefix).add(body);
    }
  }

  private String sign(boolean negative) {
    return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
  }

  private void integer(String prefix, String digits) {
    String shown = precision == 0 && digits.equals("0") ? "" : digits;
    pad(prefix, "0".repeat(Math.max(0, precision - shown.length())) + shown, precision == UNSET);
  }

  private void unsigned(char conversion) {
    double number = args.number(argument);
    long value =
        number >= 0x1p63
            ? Long.MIN_VALUE + (number < 0x1p64 ? (long) (number - 0x1p63) : Long.MIN_VALUE)
            : Library.int64(args, argument);
    String digits =
        Long.toUnsignedString(value, conversion == 'o' ? 8 : conversion == 'u' ? 10 : 16);
    if (has('#') && conversion == 'o') {
      boolean leadsWithZero = value == 0 ? precision != 0 : precision > digits.length();
      integer(leadsWithZero ? "" : "0", digits);
    } else {
      String prefix = has('#') && value != 0 && conversion != 'u' ? "0" + conversion : "";
      integer(prefix, conversion == 'X' ? digits.toUpperCase(Locale.ROOT) : digits);
    }
  }

  private void fraction(char conversion) {
    double number = args.number(argument);
    args.vm().charge(STEPS_PER_FRACTION);
    String body;
    if (Double.isFinite(number)) {
      BigDecimal exact = new BigDecimal(Math.abs(number));
      int digits = precision == UNSET ? 6 : precision;
      body =
          switch (Character.toLowerCase(conversion)) {
            case 'f' -> fixed(exact, digits);
            case 'e' -> scientific(round(exact, digits + 1), digits);
            default -> general(round(exact, Math.max(1, digits)), Math.max(1, digits));
          };
    } else {
      body = Double.isNaN(number) ? "nan" : "inf";
    }
    pad(
        sign(!Double.isNaN(number) && Math.copySign(1, number) < 0),
        Character.isUpperCase(conversion) ? body.toUpperCase(Locale.ROOT) : body,
        Double.isFinite(number));
  }

  private static BigDecimal round(BigDecimal exact, int digits) {
    return exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  private static int exponent(BigDecimal value) {
    return value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
  }

  private String fixed(BigDecimal value, int decimals) {
    String point = decimals == 0 && has('#') ? "." : "";
    return value.setScale(decimals, RoundingMode.HALF_EVEN).toPlainString() + point;
  }

  private String scientific(BigDecimal rounded, int decimals) {
    int exponent = exponent(rounded);
    return fixed(rounded.scaleByPowerOfTen(-exponent), decimals) + Numbers.exponent(exponent);
  }

  private String general(BigDecimal rounded, int digits) {
    int exponent = exponent(rounded);
    int shown = has('#') ? digits : rounded.stripTrailingZeros().precision();
    return exponent < -4 || exponent >= digits
        ? scientific(rounded, shown - 1)
        : fixed(rounded, Math.max(0, shown - 1 - exponent));
  }

  private void string(String text) {
    if (precision == UNSET && ((flags.isEmpty() && width == 0) || text.length() >= 100)) {
      out.add(text);
      return;
    }
    String shown =
        precision == UNSET ? text : text.substring(0, Math.min(precision, text.length()));
    pad("", shown.indexOf(0) < 0 ? shown : shown.substring(0, shown.indexOf(0)), false);
  }

  private void quote(String text) {
    args.vm().charge(text.length() >> 3);
    out.add('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '"', '\\', '\n' -> out.add('\\').add(c);
        case '\r' -> out.add("\\r");
        case 0 -> out.add("\\000");
        default -> out.add(c);
      }
    }
    out.add('"');
  }
}
