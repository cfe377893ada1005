package dev.saveproof.core.support;

/** How a job ended. */
public enum ExitStatus {
  /** Nothing at or above the failing level, or no loss. */
  PASSED(0),
  /** Findings at or above the failing level, or a loss. */
  FOUND(1),
  /** The job could not be done. */
  FAILED(2),
  /** Nothing was found, but something that could lose data was not decided. */
  UNDECIDED(3);

  private final int code;

  ExitStatus(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }
}
