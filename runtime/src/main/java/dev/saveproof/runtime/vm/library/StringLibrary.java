package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.compiler.Intrinsic;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** {@code string}. */
final class StringLibrary {
  static final String SLICE_TOO_LONG = "stack overflow (string slice too long)";

  private StringLibrary() {}

  static Library create() {
    return new Library()
        .function("byte", Intrinsic.BYTE, StringLibrary::bytes)
        .function("char", StringLibrary::fromBytes)
        .function("find", StringSearch::find)
        .function("format", StringFormat::format)
        .function("gmatch", StringSearch::allMatches)
        .function("gsub", StringSearch::replace)
        .function("len", args -> args.string(0).length())
        .function("lower", args -> changeCase(args, 'A'))
        .function("match", StringSearch::match)
        .function("rep", StringLibrary::repeat)
        .function("reverse", args -> new StringBuilder(toRewrite(args)).reverse().toString())
        .function("sub", StringLibrary::substring)
        .function("upper", args -> changeCase(args, 'a'))
        .function("split", StringSearch::split)
        .function("pack", StringPack::pack)
        .function("packsize", StringPack::size)
        .function("unpack", StringPack::unpack);
  }

  private static Object bytes(Args args) {
    String text = args.string(0);
    int position = Library.position(args.integer(1, 1), text.length());
    int last = Math.min(Library.position(args.integer(2, position), text.length()), text.length());
    int first = Math.max(1, position);
    @Nullable Object[] bytes = Library.results(args, last - first + 1L, SLICE_TOO_LONG);
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (double) text.charAt(first - 1 + i);
    }
    return bytes;
  }

  private static Object fromBytes(Args args) {
    args.vm().charge(args.count() >> 3);
    byte[] bytes = new byte[args.count()];
    for (int i = 0; i < bytes.length; i++) {
      int value = args.integer(i);
      Library.check(args, value >= 0 && value <= 0xff, i, "invalid value");
      bytes[i] = (byte) value;
    }
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  /** The first argument, with the cost of rewriting it byte by byte paid. */
  private static String toRewrite(Args args) {
    String text = args.string(0);
    args.vm().charge(text.length() >> 4);
    args.vm().allocate(text.length());
    return text;
  }

  /** Flips the case of the 26 letters from {@code first}. */
  private static Object changeCase(Args args, char first) {
    byte[] bytes = toRewrite(args).getBytes(StandardCharsets.ISO_8859_1);
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] >= first && bytes[i] < first + 26) {
        bytes[i] = (byte) (bytes[i] ^ ' ');
      }
    }
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  private static Object repeat(Args args) {
    String text = args.string(0);
    int count = Math.max(0, args.integer(1));
    long length = (long) text.length() * count;
    if (length > Text.MAX_LENGTH) {
      throw new LuauError("resulting string too large");
    }
    args.vm().allocate(length);
    return text.repeat(count);
  }

  private static Object substring(Args args) {
    String text = args.string(0);
    int first = Math.max(1, Library.position(args.integer(1), text.length()));
    int last = Math.min(Library.position(args.integer(2, -1), text.length()), text.length());
    if (first > last) {
      return "";
    }
    args.vm().allocate(last - first + 1L);
    return text.substring(first - 1, last);
  }
}
