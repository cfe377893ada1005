package dev.saveproof.grammar.parser;

/** Gives string tokens their values, with one char for each byte. */
final class StringLiterals {
  private static final int MAX_CODE_POINT_DIGITS = 16;

  private final byte[] source;
  private final int end;
  private final StringBuilder value;
  private int position;

  private StringLiterals(byte[] source, int start, int end) {
    this.source = source;
    this.end = end;
    position = start;
    value = new StringBuilder(end - start);
  }

  /** The text between long brackets, less a first line break and with CRLF read as LF. */
  static String longString(byte[] source, int start, int end) {
    String text = Bytes.latin1(source, start, end).replace("\r\n", "\n");
    return text.startsWith("\n") ? text.substring(1) : text;
  }

  /** Stores the value in {@code token}, or stores the fault and returns false. */
  static boolean unescape(byte[] source, int start, int end, Lexeme token) {
    StringLiterals reader = new StringLiterals(source, start, end);
    while (reader.position < end) {
      int c = reader.next();
      if (c != '\\') {
        reader.value.append((char) c);
        continue;
      }
      int escape = reader.next();
      if (!reader.appendEscape(escape)) {
        token.text = "this string has a bad escape: " + correctForm(escape);
        return false;
      }
    }
    token.text = reader.value.toString();
    return true;
  }

  private static String correctForm(int escape) {
    String form =
        switch (escape) {
          case 'x' -> "`\\x` takes two hex digits";
          case 'u' -> "`\\u` takes a code point in braces, such as `\\u{E9}`";
          default -> "a number after a backslash is at most 255";
        };
    return form + "; write `\\\\` for a plain backslash";
  }

  private boolean appendEscape(int escape) {
    switch (escape) {
      case 'a' -> value.append((char) 7);
      case 'b' -> value.append('\b');
      case 'f' -> value.append('\f');
      case 'n' -> value.append('\n');
      case 'r' -> value.append('\r');
      case 't' -> value.append('\t');
      case 'v' -> value.append((char) 11);
      case '\r' -> {
        value.append('\n');
        position += peek() == '\n' ? 1 : 0;
      }
      case 'z' -> {
        while (Bytes.isSpace(peek())) {
          position++;
        }
      }
      case 'x' -> {
        int high = Character.digit(next(), 16);
        int low = Character.digit(next(), 16);
        value.append((char) (16 * high + low));
        return high >= 0 && low >= 0;
      }
      case 'u' -> {
        return appendCodePoint();
      }
      case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> {
        int code = escape - '0';
        for (int i = 0; i < 2 && Bytes.isDigit(peek()); i++) {
          code = 10 * code + next() - '0';
        }
        value.append((char) code);
        return code <= 255;
      }
      default -> value.append((char) escape);
    }
    return true;
  }

  private boolean appendCodePoint() {
    if (next() != '{' || peek() == '}') {
      return false;
    }
    int code = 0;
    for (int i = 0; i < MAX_CODE_POINT_DIGITS && Character.digit(peek(), 16) >= 0; i++) {
      code = 16 * code + Character.digit(next(), 16);
    }
    if (next() != '}' || !Character.isValidCodePoint(code)) {
      return false;
    }
    // Encoded here because Java's encoder refuses surrogates, which Luau allows.
    int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    int marker = trailing == 0 ? 0 : (0xFF80 >> trailing) & 0xFF;
    value.append((char) (marker | (code >> (6 * trailing))));
    for (int i = trailing - 1; i >= 0; i--) {
      value.append((char) (0x80 | ((code >> (6 * i)) & 0x3F)));
    }
    return true;
  }

  private int peek() {
    return position < end ? source[position] & 0xFF : 0;
  }

  private int next() {
    int c = peek();
    position++;
    return c;
  }
}
