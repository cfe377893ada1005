package dev.saveproof.runtime.verify;

import org.jspecify.annotations.Nullable;

/**
 * A sign of trouble that is no loss in itself. A scenario lists each kind once for each position.
 *
 * @param amount writes a second for {@link Kind#PEAK_WRITES}; otherwise how often it happened in
 *     the run where it happened most
 */
public record Symptom(Kind kind, String text, @Nullable SourcePosition position, int amount) {
  /** The ids are public. */
  public enum Kind {
    /** A failed request ended its thread. The position is the request's. */
    UNCAUGHT_REQUEST_ERROR("uncaught-request-error"),
    /** An {@code UpdateAsync} transform tried to yield. The position is the yield's. */
    YIELD_IN_TRANSFORM("yield-in-transform"),
    /** The most writes that one server began within a second while its players were playing. */
    PEAK_WRITES("peak-writes"),
    /** A request waited for budget, or was dropped from a full queue. */
    THROTTLED("throttled"),
    /** A save was still locked after its player had gone and their server had closed. */
    LOCK_LEFT_BEHIND("lock-left-behind"),
    /** A player whose load had failed or met a lock was left to play, and nothing was saved. */
    PLAYS_UNSAVED("plays-unsaved"),
    /** A write cleared the UserIds or the metadata of its key. */
    LABELS_DROPPED("labels-dropped"),
    /** A request was refused for its key or its value. */
    INVALID_REQUEST("invalid-request");

    private final String id;

    Kind(String id) {
      this.id = id;
    }

    public String id() {
      return id;
    }
  }
}
