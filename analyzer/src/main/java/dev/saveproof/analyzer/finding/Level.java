package dev.saveproof.analyzer.finding;

/** How much a finding matters, worst first. */
public enum Level {
  /** Players lose data or money. */
  ERROR,
  /** They do under load or in a race. */
  WARNING,
  /** Advice. */
  NOTE
}
