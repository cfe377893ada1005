package dev.saveproof.game.rojo;

import dev.saveproof.game.disk.Entry;
import java.util.regex.Pattern;

/** A pattern for paths below a project's folder. As in Rojo, {@code *} also matches slashes. */
final class Glob {
  private final Entry base;
  private final Pattern pattern;

  /** The plain end of its last name, which rules out most entries without the pattern. */
  private final String ending;

  /** Throws IllegalArgumentException if the pattern is malformed. */
  Glob(Entry base, String glob) {
    this.base = base;
    this.pattern = Pattern.compile(toRegex(glob), Pattern.DOTALL);
    int start = glob.length();
    while (start > 0 && "*?/]}\\".indexOf(glob.charAt(start - 1)) < 0) {
      start--;
    }
    ending = glob.substring(start);
  }

  boolean matches(Entry entry) {
    if (!entry.name().endsWith(ending)) {
      return false;
    }
    StringBuilder path = new StringBuilder(entry.name());
    Entry above = entry.parent();
    for (; above != null && above != base; above = above.parent()) {
      path.insert(0, '/').insert(0, above.name());
    }
    return above != null && pattern.matcher(path).matches();
  }

  private static String toRegex(String glob) {
    StringBuilder regex = new StringBuilder();
    int braces = 0;
    int i = 0;
    while (i < glob.length()) {
      if (glob.startsWith("**/", i) && (i == 0 || "/{,".indexOf(glob.charAt(i - 1)) >= 0)) {
        regex.append("(?:.*/)?");
        i += 3;
        continue;
      }
      char c = glob.charAt(i++);
      if (c == '*') {
        regex.append(i > 1 && glob.charAt(i - 2) == '*' ? "" : ".*");
      } else if (c == '?') {
        regex.append('.');
      } else if (c == '{') {
        braces++;
        regex.append("(?:");
      } else if (c == '}' && braces > 0) {
        braces--;
        regex.append(')');
      } else if (c == ',' && braces > 0) {
        regex.append('|');
      } else if (c == '[') {
        i = appendClass(glob, i, regex);
      } else {
        appendLiteral(c == '\\' && i < glob.length() ? glob.charAt(i++) : c, regex);
      }
    }
    return regex.toString();
  }

  /** Translates the class whose members begin at {@code start}, and says where it ends. */
  private static int appendClass(String glob, int start, StringBuilder regex) {
    boolean negated = glob.startsWith("!", start) || glob.startsWith("^", start);
    int first = negated ? start + 1 : start;
    int end = glob.indexOf(']', first + 1);
    if (end < 0) {
      throw new IllegalArgumentException("unclosed [");
    }
    regex.append(negated ? "[^" : "[");
    for (int i = first; i < end; i++) {
      if (glob.charAt(i) == '-') {
        regex.append('-');
      } else {
        appendLiteral(glob.charAt(i), regex);
      }
    }
    regex.append(']');
    return end + 1;
  }

  private static void appendLiteral(char c, StringBuilder regex) {
    regex.append(c < 128 && !Character.isLetterOrDigit(c) ? "\\" : "").append(c);
  }
}
