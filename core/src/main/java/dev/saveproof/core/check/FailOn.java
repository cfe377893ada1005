package dev.saveproof.core.check;

import dev.saveproof.analyzer.finding.Level;

/** The mildest level of finding that fails a check. */
public enum FailOn {
  ERROR,
  WARNING,
  NEVER;

  boolean includes(Level level) {
    return level == Level.ERROR ? this != NEVER : level == Level.WARNING && this == WARNING;
  }
}
