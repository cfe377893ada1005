package dev.saveproof.core.report;

import java.util.List;
import java.util.Locale;

/** Small pieces of English. */
public final class Words {
  private Words() {}

  /** A constant as users read and type it: {@code NOT_APPLICABLE} is "not-applicable". */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** As in "a, b or c". */
  public static String list(List<String> items, String conjunction) {
    int last = items.size() - 1;
    return last <= 0
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " " + conjunction + " " + items.get(last);
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
