package dev.saveproof.core.support;

import java.util.List;
import java.util.Locale;

/** Answers a mistyped name with the one that was probably meant. */
public final class Spelling {
  private Spelling() {}

  /**
   * The error for a name that is not among the known ones.
   *
   * @param listing the command that lists them
   */
  public static SaveproofException unknown(
      String kind, String typed, List<String> known, String listing) {
    String advice = "see `" + listing + "`";
    String lower = typed.toLowerCase(Locale.ROOT);
    int best = Math.max(2, typed.length() / 3) + 1;
    for (String name : known) {
      int distance = lower.length() > 3 && name.contains(lower) ? 1 : distance(lower, name);
      if (distance < best) {
        best = distance;
        advice = "did you mean `" + name + "`?";
      }
    }
    return new SaveproofException("no " + kind + " named `" + typed + "`; " + advice);
  }

  /** How many characters must be added, removed or changed. */
  private static int distance(String a, String b) {
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 0; i < a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int changed = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(changed, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
