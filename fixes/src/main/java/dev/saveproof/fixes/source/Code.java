package dev.saveproof.fixes.source;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Luau text before it has a file's style: lines end in a line feed, and each leading tab is one
 * level of indentation.
 */
public final class Code {
  /** Stand for the line ends inside a copied string, where indentation would change its value. */
  static final char KEPT_FEED = '\u0100';

  static final char KEPT_RETURN = '\u0101';

  private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\d)");

  private Code() {}

  /**
   * Fills in {@code $1}, {@code $2} and so on. A template is indented by two spaces a level. An
   * argument of several lines is indented like its placeholder, and an empty one takes its line
   * away.
   */
  public static String of(String template, String... arguments) {
    List<String> lines = new ArrayList<>();
    for (String line : template.stripTrailing().split("\n", -1)) {
      String content = line.stripLeading();
      String indent = "\t".repeat((line.length() - content.length()) / 2);
      String filled =
          PLACEHOLDER
              .matcher(content)
              .replaceAll(
                  match ->
                      Matcher.quoteReplacement(arguments[Integer.parseInt(match.group(1)) - 1]));
      if (content.isEmpty() || !filled.isEmpty()) {
        for (String own : filled.split("\n", -1)) {
          lines.add(own.isEmpty() ? "" : indent + own);
        }
      }
    }
    return String.join("\n", lines);
  }

  /** One piece below the other, leaving out the empty ones. */
  public static String lines(String... pieces) {
    return Stream.of(pieces).filter(piece -> !piece.isEmpty()).collect(Collectors.joining("\n"));
  }

  public static String ifThen(String condition, String... body) {
    return of("if $1 then\n  $2\nend", condition, lines(body));
  }

  public static String number(double value) {
    return value == Math.rint(value) ? Long.toString((long) value) : Double.toString(value);
  }
}
