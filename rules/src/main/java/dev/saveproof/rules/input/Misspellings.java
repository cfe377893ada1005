package dev.saveproof.rules.input;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the name that a mistyped one was probably meant to be. */
public final class Misspellings {
  private Misspellings() {}

  /** The nearest of the known names, unless all are far off. */
  public static @Nullable String nearest(String typed, List<String> known) {
    String nearest = null;
    String lower = typed.toLowerCase(Locale.ROOT);
    int best = Math.max(2, typed.length() / 3) + 1;
    for (String name : known) {
      int distance = lower.length() > 3 && name.contains(lower) ? 1 : distance(lower, name);
      if (distance < best) {
        best = distance;
        nearest = name;
      }
    }
    return nearest;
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
