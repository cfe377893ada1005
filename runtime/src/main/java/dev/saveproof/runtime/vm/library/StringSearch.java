package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import dev.saveproof.runtime.vm.Vm;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The string functions that look for something: find, match, gmatch, gsub and split. */
final class StringSearch {
  private static final String SPECIALS = "^$*+?.([%-";

  private StringSearch() {}

  static @Nullable Object find(Args args) {
    String text = args.string(0);
    String pattern = args.string(1);
    int from = startOffset(args, text);
    if (from > text.length()) {
      return null;
    }
    if (Values.isTruthy(args.get(3)) || isPlain(args.vm(), pattern)) {
      int at = indexOf(args.vm(), text, pattern, from);
      return at < 0 ? null : Values.of(at + 1, at + pattern.length());
    }
    PatternMatcher matcher = new PatternMatcher(args.vm(), text, pattern, true);
    if (!matcher.search(from)) {
      return null;
    }
    @Nullable Object[] captures = matcher.hasCaptures() ? matcher.captures() : Values.NONE;
    return Library.prepend(matcher.start() + 1, Library.prepend(matcher.end(), captures));
  }

  static @Nullable Object match(Args args) {
    String text = args.string(0);
    PatternMatcher matcher = new PatternMatcher(args.vm(), text, args.string(1), true);
    return matcher.search(startOffset(args, text)) ? matcher.captures() : null;
  }

  private static int startOffset(Args args, String text) {
    return Math.max(1, Library.position(args.integer(2, 1), text.length())) - 1;
  }

  private static boolean isPlain(Vm vm, String pattern) {
    vm.charge(pattern.length() >> 3);
    for (int i = 0; i < pattern.length(); i++) {
      if (SPECIALS.indexOf(pattern.charAt(i)) >= 0) {
        return false;
      }
    }
    return true;
  }

  /** {@link String#indexOf}, which can take quadratic time, in metered pieces. */
  private static int indexOf(Vm vm, String text, String wanted, int from) {
    if (wanted.isEmpty()) {
      return from;
    }
    for (int at = from; at <= text.length() - wanted.length(); at++) {
      int candidate = text.indexOf(wanted.charAt(0), at);
      vm.charge(((candidate < 0 ? text.length() : candidate) - at) >> 8);
      if (candidate < 0) {
        break;
      }
      int same = 1;
      while (same < wanted.length()
          && candidate + same < text.length()
          && text.charAt(candidate + same) == wanted.charAt(same)) {
        same++;
      }
      vm.charge(1 + (same >> 4));
      if (same == wanted.length()) {
        return candidate;
      }
      at = candidate;
    }
    return -1;
  }

  static Object allMatches(Args creation) {
    String text = creation.string(0);
    String pattern = creation.string(1);
    PatternMatcher matcher = new PatternMatcher(creation.vm(), text, pattern, false);
    return new HostFunction("", args -> matcher.searchOn() ? matcher.captures() : Values.NONE)
        .holding(text, pattern);
  }

  static Object replace(Args args) {
    String text = args.string(0);
    PatternMatcher matcher = new PatternMatcher(args.vm(), text, args.string(1), true);
    int most = args.integer(3, text.length() + 1);
    Object replacement = args.get(2) instanceof Double ? args.string(2) : args.get(2);
    if (!(replacement instanceof String
        || replacement instanceof Table
        || replacement instanceof LuauFunction)) {
      throw args.typeError(2, "string/function/table");
    }
    Text result = new Text(args.vm());
    int copied = 0;
    int count = 0;
    for (; count < most && matcher.searchOn(); count++) {
      result.add(text, copied, matcher.start());
      copied = matcher.end();
      if (replacement instanceof String template) {
        args.vm().charge(template.length() >> 3);
        expand(template, matcher, result);
      } else {
        result.add(lookUp(args.vm(), replacement, matcher));
      }
    }
    return Values.of(count == 0 ? text : result.add(text, copied, text.length()).toString(), count);
  }

  private static void expand(String template, PatternMatcher matcher, Text result) {
    for (int at = 0; at < template.length(); at++) {
      char c = template.charAt(at);
      if (c != '%') {
        result.add(c);
        continue;
      }
      char escaped = ++at < template.length() ? template.charAt(at) : 0;
      if (escaped == '%') {
        result.add('%');
      } else if (escaped == '0') {
        result.add(matcher.whole());
      } else if (escaped >= '1' && escaped <= '9') {
        result.add(Objects.requireNonNull(Values.toStringOrNull(matcher.capture(escaped - '1'))));
      } else {
        throw new LuauError("invalid use of '%' in replacement string");
      }
    }
  }

  private static String lookUp(Vm vm, Object replacement, PatternMatcher matcher) {
    Object value =
        replacement instanceof Table
            ? vm.index(replacement, matcher.capture(0))
            : Values.first(vm.call(replacement, matcher.captures()));
    if (!Values.isTruthy(value)) {
      return matcher.whole();
    }
    if (!(value instanceof String || value instanceof Double)) {
      throw new LuauError("invalid replacement value (a " + vm.typeName(value) + ")");
    }
    return vm.describe(value);
  }

  static Object split(Args args) {
    Vm vm = args.vm();
    String text = args.string(0);
    String separator = args.string(1, ",");
    // Counted first and paid for at once: a census cannot see the list until it is returned.
    int count = separator.isEmpty() ? text.length() : 1;
    for (int at = 0;
        !separator.isEmpty() && (at = indexOf(vm, text, separator, at)) >= 0;
        count++) {
      at += separator.length();
    }
    vm.allocate(text.length() + 64L * count);
    Table parts = vm.newTable();
    for (int index = 1, start = 0; index <= count; index++) {
      int end =
          index == count
              ? text.length()
              : separator.isEmpty() ? start + 1 : indexOf(vm, text, separator, start);
      parts.set(index, text.substring(start, end));
      start = end + separator.length();
    }
    return parts;
  }
}
