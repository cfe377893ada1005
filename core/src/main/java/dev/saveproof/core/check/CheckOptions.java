package dev.saveproof.core.check;

import dev.saveproof.analyzer.finding.Level;

/**
 * What a check reports, and what fails it.
 *
 * @param minLevel the mildest level to report
 */
public record CheckOptions(Level minLevel, FailOn failOn, BaselineChoice baseline) {
  public static final CheckOptions DEFAULT = new CheckOptions(Level.WARNING, FailOn.ERROR);

  public CheckOptions(Level minLevel, FailOn failOn) {
    this(minLevel, failOn, BaselineChoice.DEFAULT);
  }

  public CheckOptions withBaseline(BaselineChoice chosen) {
    return new CheckOptions(minLevel, failOn, chosen);
  }

  /** Whatever fails a check is reported, so that no failure goes unexplained. */
  boolean reports(Level level) {
    return level.compareTo(minLevel) <= 0 || failOn.includes(level);
  }
}
