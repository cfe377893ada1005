package dev.saveproof.runtime.stage;

import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.save.Field;
import org.jspecify.annotations.Nullable;

/**
 * A field that does not hold what it should at the end of a run.
 *
 * @param tolerance how far a number may move without that meaning anything
 */
public record Discrepancy(
    User user,
    Field field,
    Kind kind,
    @Nullable Object expected,
    @Nullable Object actual,
    double tolerance) {
  /** What is wrong. */
  public enum Kind {
    /** Less than was planted or made. */
    SHORT,
    /** More than was made. */
    OVER,
    /** A granted purchase is missing. */
    UNDELIVERED,
    /** One purchase was granted twice. */
    DELIVERED_TWICE,
    /** The value is there, and cannot be loaded. */
    UNREACHABLE
  }
}
