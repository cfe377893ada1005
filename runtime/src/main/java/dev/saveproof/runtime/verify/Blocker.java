package dev.saveproof.runtime.verify;

import org.jspecify.annotations.Nullable;

/**
 * The first thing that kept a scenario from being decided.
 *
 * @param problem one sentence
 * @param advice one sentence on what to do about it
 */
public record Blocker(Kind kind, String problem, String advice, @Nullable SourcePosition position) {
  /** The ids are public. */
  public enum Kind {
    MISSING_MODULE("missing-module"),
    SCRIPT_ERROR("script-error"),
    /** An endless loop, endless recursion or too much memory. */
    LIMIT("limit"),
    /** No stored value was read and written back. */
    NO_WITNESS("no-witness"),
    /** No change that could be made in memory was saved. */
    NO_PROGRESS("no-progress"),
    /** The game never made the request that the scenario disturbs. */
    FAULT_NOT_REACHED("fault-not-reached");

    private final String id;

    Kind(String id) {
      this.id = id;
    }

    public String id() {
      return id;
    }
  }
}
