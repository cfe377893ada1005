package dev.saveproof.analyzer.finding;

/** Takes one rule's results. Ordering, repeats and vendored code are not the rule's business. */
public interface Reporter {
  void report(Finding finding);

  void undecided(Undecided question);
}
