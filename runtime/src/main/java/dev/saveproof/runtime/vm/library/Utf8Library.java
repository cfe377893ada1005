package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code utf8}. */
final class Utf8Library {
  private static final int INVALID = -1;
  private static final HostFunction NEXT_CODE = new HostFunction("", Utf8Library::nextCode);

  private Utf8Library() {}

  static Library create() {
    return new Library()
        .function("offset", Utf8Library::offset)
        .function("codepoint", Utf8Library::codePoints)
        .function("char", Utf8Library::encode)
        .function("len", Utf8Library::length)
        .function("codes", args -> Values.of(NEXT_CODE, args.string(0), 0))
        .constant("charpattern", "[\0-\177\302-\364][\200-\277]*");
  }

  private static boolean continues(String text, int at) {
    return at < text.length() && (text.charAt(at) & 0xc0) == 0x80;
  }

  private static int width(int code) {
    return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  }

  /** The code point at an offset, or {@link #INVALID} unless it is in its one valid form. */
  private static int decode(String text, int at) {
    int lead = text.charAt(at);
    if (lead < 0x80) {
      return lead;
    }
    int width = Integer.numberOfLeadingZeros(~(lead << 24));
    if (width < 2 || width > 4) {
      return INVALID;
    }
    int code = lead & 0x7f >> width;
    for (int i = 1; i < width; i++) {
      if (!continues(text, at + i)) {
        return INVALID;
      }
      code = code << 6 | (text.charAt(at + i) & 0x3f);
    }
    boolean surrogate = code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE;
    return width(code) != width || surrogate || code > Character.MAX_CODE_POINT ? INVALID : code;
  }

  private static Object encode(Args args) {
    Text text = new Text(args.vm());
    for (int i = 0; i < args.count(); i++) {
      int code = args.integer(i);
      Library.check(args, Character.isValidCodePoint(code), i, "value out of range");
      int width = width(code);
      text.add((char) (width == 1 ? code : (0xf00 >> width & 0xff) | (code >> (6 * (width - 1)))));
      for (int rest = width - 2; rest >= 0; rest--) {
        text.add((char) (0x80 | ((code >> (6 * rest)) & 0x3f)));
      }
    }
    return text.toString();
  }

  private static Object length(Args args) {
    String text = args.string(0);
    int first = Library.position(args.integer(1, 1), text.length());
    int last = Library.position(args.integer(2, -1), text.length());
    Library.check(
        args, first >= 1 && first <= text.length() + 1, 1, "initial position out of string");
    Library.check(args, last <= text.length(), 2, "final position out of string");
    args.vm().charge(Math.max(0, last - first) >> 4);
    int count = 0;
    for (int at = first - 1; at < last; count++) {
      int code = decode(text, at);
      if (code == INVALID) {
        return Values.of(null, at + 1);
      }
      at += width(code);
    }
    return count;
  }

  private static Object codePoints(Args args) {
    String text = args.string(0);
    int first = Library.position(args.integer(1, 1), text.length());
    int last = Library.position(args.integer(2, first), text.length());
    Library.check(args, first >= 1, 1, "out of range");
    Library.check(args, last <= text.length(), 2, "out of range");
    @Nullable Object[] codes =
        Library.results(args, last - first + 1L, StringLibrary.SLICE_TOO_LONG);
    int count = 0;
    for (int at = first - 1; at < last; ) {
      int code = decode(text, at);
      if (code == INVALID) {
        throw new LuauError("invalid UTF-8 code");
      }
      codes[count++] = code;
      at += width(code);
    }
    return Arrays.copyOf(codes, count);
  }

  private static @Nullable Object offset(Args args) {
    String text = args.string(0);
    int count = args.integer(1);
    int start =
        Library.position(args.integer(2, count >= 0 ? 1 : text.length() + 1), text.length());
    Library.check(args, start >= 1 && start <= text.length() + 1, 2, "position out of range");
    int at = start - 1;
    if (count != 0 && continues(text, at)) {
      throw new LuauError("initial position is a continuation byte");
    }
    int direction = count > 0 ? 1 : -1;
    long moves = count > 0 ? count - 1 : count == 0 && continues(text, at) ? 1 : -(long) count;
    for (; moves > 0 && (count > 0 ? at < text.length() : at > 0); moves--) {
      do {
        at += direction;
      } while (at > 0 && continues(text, at));
    }
    args.vm().charge(Math.abs(at - start) >> 4);
    return moves == 0 || count == 0 ? (Object) (at + 1) : null;
  }

  private static Object nextCode(Args args) {
    String text = args.string(0);
    int at = Math.max(0, args.integer(1, 0));
    while (at > 0 && continues(text, at)) {
      args.vm().charge(1);
      at++;
    }
    if (at >= text.length()) {
      return Values.NONE;
    }
    int code = decode(text, at);
    if (code == INVALID || continues(text, at + width(code))) {
      throw new LuauError("invalid UTF-8 code");
    }
    return Values.of(at + 1, code);
  }
}
