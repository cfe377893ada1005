package dev.saveproof.analyzer.finding;

import dev.saveproof.analyzer.Analysis;

/** Turns facts about a game into findings. A rule holds no state. */
public interface Rule {
  void check(Analysis analysis, Reporter reporter);

  /** Whether it is undecided wherever the analysis has {@link Analysis#gaps}. */
  default boolean dependsOnEffects() {
    return true;
  }
}
