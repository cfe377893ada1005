package dev.saveproof.runtime.verify;

/** What a scenario showed. The ids are public. */
public enum Verdict {
  /** Progress was lost or counted twice. */
  LOSS("loss"),
  /** The fault fired, the game saves when nothing goes wrong, and nothing was lost. */
  HELD("held"),
  /** Something kept the scenario from being tested. */
  INCONCLUSIVE("inconclusive"),
  /** The scenario is about something that the game does not have. */
  NOT_APPLICABLE("not-applicable");

  private final String id;

  Verdict(String id) {
    this.id = id;
  }

  public String id() {
    return id;
  }
}
