package dev.saveproof.analyzer.effect;

import java.nio.charset.StandardCharsets;

/**
 * Strings with holes, for keys and store names. Luau's strings are bytes, so the chars above 255
 * are free to stand for holes.
 */
public final class Patterns {
  public static final String USER_ID = "\u0100";
  public static final String USER_NAME = "\u0101";
  public static final String UNKNOWN = "\u0102";

  private Patterns() {}

  public static boolean namesPlayer(String pattern) {
    return pattern.indexOf(USER_ID.charAt(0)) >= 0 || pattern.indexOf(USER_NAME.charAt(0)) >= 0;
  }

  public static boolean isConstant(String pattern) {
    return !namesPlayer(pattern) && pattern.indexOf(UNKNOWN.charAt(0)) < 0;
  }

  /** Whether two patterns can be the same string for one player. */
  public static boolean canMatch(String first, String second) {
    int firstHole = first.indexOf(UNKNOWN);
    int secondHole = second.indexOf(UNKNOWN);
    if (firstHole < 0 && secondHole < 0) {
      return first.equals(second);
    }
    if (firstHole < 0 || secondHole < 0) {
      String whole = firstHole < 0 ? first : second;
      String holed = firstHole < 0 ? second : first;
      return whole.length() >= holed.replace(UNKNOWN, "").length()
          && whole.startsWith(head(holed))
          && whole.endsWith(tail(holed));
    }
    return (head(first).startsWith(head(second)) || head(second).startsWith(head(first)))
        && (tail(first).endsWith(tail(second)) || tail(second).endsWith(tail(first)));
  }

  private static String head(String pattern) {
    return pattern.substring(0, pattern.indexOf(UNKNOWN));
  }

  private static String tail(String pattern) {
    return pattern.substring(pattern.lastIndexOf(UNKNOWN) + 1);
  }

  /** A pattern as people read it: {@code Player_{UserId}}. */
  public static String display(String pattern) {
    String bytes =
        pattern.replace(USER_ID, "{UserId}").replace(USER_NAME, "{Name}").replace(UNKNOWN, "{...}");
    return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
  }
}
