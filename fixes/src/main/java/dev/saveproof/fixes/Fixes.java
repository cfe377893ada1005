package dev.saveproof.fixes;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import java.util.List;

/** Turns findings into edits. Nothing here runs the game: a proposal still has to be verified. */
public final class Fixes {
  private Fixes() {}

  /** The rules that have a fix, in the order in which to apply them. */
  public static List<String> rules() {
    return List.of();
  }

  /**
   * The remedies for findings that a rule made on this analysis.
   *
   * <p>No two proposals touch the same file, so any candidates of different proposals can be
   * applied together. A finding that would need a file which is already taken is in no remedy:
   * analyse the patched game, and ask again.
   */
  public static List<Remedy> propose(String rule, Analysis analysis, List<Finding> findings) {
    return List.of();
  }
}
