package dev.saveproof.core.support;

import dev.saveproof.rules.input.Misspellings;
import java.util.List;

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
    return new SaveproofException(complaint(kind, typed, known, "see `" + listing + "`"));
  }

  /**
   * Says that a name is not among the known ones.
   *
   * @param otherwise the advice when none of them is near
   */
  public static String complaint(String kind, String typed, List<String> known, String otherwise) {
    String meant = Misspellings.nearest(typed, known);
    String advice = meant == null ? otherwise : "did you mean `" + meant + "`?";
    return "no " + kind + " named `" + typed + "`; " + advice;
  }
}
