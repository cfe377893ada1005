package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.game.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Small pieces of English. */
public final class Words {
  private Words() {}

  /** A constant as users read and type it: {@code NOT_APPLICABLE} is "not-applicable". */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static List<String> all(Enum<?>[] constants) {
    List<String> words = new ArrayList<>();
    for (Enum<?> constant : constants) {
      words.add(of(constant));
    }
    return words;
  }

  /** The constant that a user typed as the value of an option. */
  public static <E extends Enum<E>> E choice(String option, String typed, E[] choices) {
    int index = all(choices).indexOf(typed.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new SaveproofException(
          option + " takes " + list(all(choices), "or") + ", not `" + typed + "`");
    }
    return choices[index];
  }

  /** As in "a, b or c". */
  public static String list(List<String> items, String conjunction) {
    int last = items.size() - 1;
    return last <= 0
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " " + conjunction + " " + items.get(last);
  }

  /**
   * What a message starts with if its script is inside a place file, which has no lines to show.
   */
  public static String whereInPlace(Span span) {
    SourceFile.Embedding inside = span.file().embedding();
    return inside == null ? "" : inside.instancePath() + ":" + span.line() + ": ";
  }

  static String capitalised(String text) {
    return text.isEmpty()
        ? text
        : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  /** A message as a sentence, with a capital and a full stop. */
  static String sentence(String message) {
    return capitalised(message) + (message.endsWith(".") || message.endsWith("?") ? "" : ".");
  }

  static String pad(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.length()));
  }

  /** Adds a phrase such as "2 paths not read", unless there are none. */
  static void addCount(List<String> phrases, long number, String noun, String rest) {
    if (number > 0) {
      phrases.add(count(number, noun) + rest);
    }
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
