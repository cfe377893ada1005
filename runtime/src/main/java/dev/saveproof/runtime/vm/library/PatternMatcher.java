package dev.saveproof.runtime.vm.library;

import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Numbers;
import dev.saveproof.runtime.vm.Vm;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Matches one Luau pattern against one string, by backtracking. Every attempt costs steps. */
@SuppressWarnings("OrphanedFormatString")
final class PatternMatcher {
  private static final int FAILED = -1;
  private static final int MAX_CAPTURES = 32;
  private static final int MAX_DEPTH = 200;

  // In place of a capture's end.
  private static final int OPEN = -1;
  private static final int POSITION = -2;

  private static final int[] NO_CAPTURES = {};

  private final Vm vm;
  private final String text;
  private final String pattern;
  private final boolean anchored;

  /** The start and end of each capture. */
  private int[] bounds = NO_CAPTURES;

  private int captureCount;
  private int start;
  private int end;
  private int resumeAt;

  /** Byte comparisons that have not been charged yet. */
  private int work;

  PatternMatcher(Vm vm, String text, String pattern, boolean mayAnchor) {
    this.vm = vm;
    this.text = text;
    this.pattern = pattern;
    this.anchored = mayAnchor && pattern.startsWith("^");
  }

  /** Finds the first match that starts at or after an offset. */
  boolean search(int from) {
    for (start = from; start <= text.length(); start++) {
      captureCount = 0;
      end = match(start, anchored ? 1 : 0, 1);
      if (end != FAILED || anchored) {
        return end != FAILED;
      }
    }
    return false;
  }

  /** Finds the match after the last one that this method found. */
  boolean searchOn() {
    boolean found = search(resumeAt);
    resumeAt = found && !anchored ? Math.max(end, start + 1) : Integer.MAX_VALUE;
    return found;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  boolean hasCaptures() {
    return captureCount > 0;
  }

  String whole() {
    return slice(start, end);
  }

  /** A capture counted from 0. The whole match stands in for the first if there are none. */
  Object capture(int index) {
    if (index >= captureCount) {
      if (index > 0) {
        throw new LuauError("invalid capture index");
      }
      return whole();
    }
    int last = bounds[2 * index + 1];
    if (last == OPEN) {
      throw new LuauError("unfinished capture");
    }
    return last == POSITION ? (Object) (bounds[2 * index] + 1.0) : slice(bounds[2 * index], last);
  }

  @Nullable Object[] captures() {
    @Nullable Object[] captures = new Object[Math.max(1, captureCount)];
    long bytes = 0;
    for (int i = 0; i < captureCount; i++) {
      bytes += Math.max(0, bounds[2 * i + 1] - bounds[2 * i]);
    }
    vm.allocate(bytes);
    for (int i = 0; i < captures.length; i++) {
      captures[i] = capture(i);
    }
    return captures;
  }

  private String slice(int from, int to) {
    vm.charge(1 + ((to - from) >> 7));
    return text.substring(from, to);
  }

  private void spend(int comparisons) {
    work += comparisons;
    if (work >= 32) {
      vm.charge(work >> 2);
      work = 0;
    }
  }

  /** The pattern's byte, or zero past its end. */
  private char peek(int item) {
    return item < pattern.length() ? pattern.charAt(item) : 0;
  }

  /** Where a match ends of the pattern from {@code firstItem} at the text's {@code from}. */
  private int match(int from, int firstItem, int depth) {
    if (depth > MAX_DEPTH) {
      throw new LuauError("pattern too complex");
    }
    int at = from;
    int item = firstItem;
    while (at != FAILED && item < pattern.length()) {
      spend(1);
      char c = pattern.charAt(item);
      char next = peek(item + 1);
      if (c == '(') {
        return next == ')' ? open(at, POSITION, item + 2, depth) : open(at, OPEN, item + 1, depth);
      } else if (c == ')') {
        return close(at, item + 1, depth);
      } else if (c == '$' && item + 1 == pattern.length()) {
        return at == text.length() ? at : FAILED;
      } else if (c == '%' && next == 'b') {
        at = balanced(at, item + 2);
        item += 4;
      } else if (c == '%' && next == 'f') {
        at = frontier(at, item + 2);
        item = classEnd(item + 2);
      } else if (c == '%' && next >= '0' && next <= '9') {
        at = backReference(at, next - '1');
        item += 2;
      } else {
        int classEnd = classEnd(item);
        char suffix = peek(classEnd);
        boolean optional = suffix == '*' || suffix == '?' || suffix == '-';
        if (!matchesAt(at, item, classEnd)) {
          at = optional ? at : FAILED;
          item = classEnd + 1;
        } else if (suffix == '?') {
          int taken = match(at + 1, classEnd + 1, depth + 1);
          if (taken != FAILED) {
            return taken;
          }
          item = classEnd + 1;
        } else if (suffix == '-') {
          return shortest(at, item, classEnd, depth);
        } else if (suffix == '*' || suffix == '+') {
          return longest(suffix == '+' ? at + 1 : at, item, classEnd, depth);
        } else {
          at++;
          item = classEnd;
        }
      }
    }
    return at;
  }

  private int longest(int from, int item, int classEnd, int depth) {
    int at = from;
    while (matchesAt(at, item, classEnd)) {
      at++;
    }
    int result = FAILED;
    for (; result == FAILED && at >= from; at--) {
      result = match(at, classEnd + 1, depth + 1);
    }
    return result;
  }

  private int shortest(int from, int item, int classEnd, int depth) {
    for (int at = from; ; at++) {
      int result = match(at, classEnd + 1, depth + 1);
      if (result != FAILED || !matchesAt(at, item, classEnd)) {
        return result;
      }
    }
  }

  private int open(int at, int kind, int rest, int depth) {
    if (captureCount == MAX_CAPTURES) {
      throw new LuauError("too many captures");
    }
    if (2 * captureCount == bounds.length) {
      bounds = Arrays.copyOf(bounds, bounds.length + 8);
    }
    bounds[2 * captureCount] = at;
    bounds[2 * captureCount++ + 1] = kind;
    int result = match(at, rest, depth + 1);
    if (result == FAILED) {
      captureCount--;
    }
    return result;
  }

  private int close(int at, int rest, int depth) {
    for (int last = 2 * captureCount - 1; last > 0; last -= 2) {
      if (bounds[last] == OPEN) {
        bounds[last] = at;
        int result = match(at, rest, depth + 1);
        if (result == FAILED) {
          bounds[last] = OPEN;
        }
        return result;
      }
    }
    throw new LuauError("invalid pattern capture");
  }

  private int backReference(int at, int index) {
    if (index < 0 || index >= captureCount || bounds[2 * index + 1] == OPEN) {
      throw new LuauError("invalid capture index %" + (index + 1));
    }
    int length = bounds[2 * index + 1] - bounds[2 * index];
    spend(Math.max(0, length >> 2));
    return length >= 0 && text.regionMatches(at, text, bounds[2 * index], length)
        ? at + length
        : FAILED;
  }

  private int balanced(int from, int item) {
    if (item + 1 >= pattern.length()) {
      throw new LuauError("malformed pattern (missing arguments to '%b')");
    }
    if (from == text.length() || text.charAt(from) != peek(item)) {
      return FAILED;
    }
    for (int at = from + 1, unclosed = 1; at < text.length(); at++) {
      spend(1);
      if (text.charAt(at) == peek(item + 1)) {
        if (--unclosed == 0) {
          return at + 1;
        }
      } else if (text.charAt(at) == peek(item)) {
        unclosed++;
      }
    }
    return FAILED;
  }

  private int frontier(int at, int item) {
    if (peek(item) != '[') {
      throw new LuauError("missing '[' after '%f' in pattern");
    }
    int classEnd = classEnd(item);
    char before = at == 0 ? 0 : text.charAt(at - 1);
    char after = at == text.length() ? 0 : text.charAt(at);
    return !inSet(before, item, classEnd) && inSet(after, item, classEnd) ? at : FAILED;
  }

  /** The end of the single-byte class that starts at an item. */
  private int classEnd(int item) {
    if (peek(item) == '%') {
      if (item + 1 == pattern.length()) {
        throw new LuauError("malformed pattern (ends with '%')");
      }
      return item + 2;
    }
    if (peek(item) != '[') {
      return item + 1;
    }
    int at = peek(item + 1) == '^' ? item + 2 : item + 1;
    do {
      if (at >= pattern.length()) {
        throw new LuauError("malformed pattern (missing ']')");
      }
      at += pattern.charAt(at) == '%' ? 2 : 1;
    } while (peek(at) != ']');
    spend((at - item) >> 2);
    return at + 1;
  }

  private boolean matchesAt(int at, int item, int classEnd) {
    if (at >= text.length()) {
      return false;
    }
    spend(1 + ((classEnd - item) >> 2));
    char c = text.charAt(at);
    return switch (pattern.charAt(item)) {
      case '.' -> true;
      case '%' -> inClass(c, pattern.charAt(item + 1));
      case '[' -> inSet(c, item, classEnd);
      default -> pattern.charAt(item) == c;
    };
  }

  private boolean inSet(char c, int item, int classEnd) {
    boolean negated = pattern.charAt(item + 1) == '^';
    int closing = classEnd - 1;
    for (int at = item + (negated ? 2 : 1); at < closing; at++) {
      char member = pattern.charAt(at);
      boolean found;
      if (member == '%') {
        found = inClass(c, pattern.charAt(++at));
      } else if (pattern.charAt(at + 1) == '-' && at + 2 < closing) {
        at += 2;
        found = member <= c && c <= pattern.charAt(at);
      } else {
        found = member == c;
      }
      if (found) {
        return !negated;
      }
    }
    return negated;
  }

  private static boolean inClass(char c, char name) {
    boolean found;
    switch (name | ' ') {
      case 'a' -> found = isLetter(c);
      case 'c' -> found = c < ' ' || c == 0x7f;
      case 'd' -> found = isDigit(c);
      case 'g' -> found = c > ' ' && c < 0x7f;
      case 'l' -> found = c >= 'a' && c <= 'z';
      case 'p' -> found = c > ' ' && c < 0x7f && !isLetter(c) && !isDigit(c);
      case 's' -> found = Numbers.isSpace(c);
      case 'u' -> found = c >= 'A' && c <= 'Z';
      case 'w' -> found = isLetter(c) || isDigit(c);
      case 'x' -> found = isDigit(c) || ((c | ' ') >= 'a' && (c | ' ') <= 'f');
      case 'z' -> found = c == 0;
      default -> {
        return name == c;
      }
    }
    return found == (name >= 'a');
  }

  private static boolean isLetter(char c) {
    return (c | ' ') >= 'a' && (c | ' ') <= 'z';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
