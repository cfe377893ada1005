package dev.saveproof.benchmark;

import java.util.List;
import java.util.Locale;

/** Prints a table row by row, so that a long run shows its progress. */
final class Markdown {
  private Markdown() {}

  static void header(List<String> names) {
    row(names);
    System.out.println("|---|" + "--:|".repeat(names.size() - 1));
  }

  static void row(List<String> cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }

  static String number(double value, int decimals) {
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }
}
