package dev.saveproof.core.fix;

/** What came of trying a patch. */
public enum FixStatus {
  /** The original shows the fault, the patched game does not, and nothing got worse. */
  VERIFIED,
  /** The simulation cannot tell. */
  UNVERIFIED,
  /** The fault is still there, or something got worse. */
  REJECTED
}
