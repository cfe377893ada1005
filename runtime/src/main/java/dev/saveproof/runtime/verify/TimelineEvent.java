package dev.saveproof.runtime.verify;

import org.jspecify.annotations.Nullable;

/**
 * Something that happened in a run.
 *
 * @param seconds simulated time since the run began
 * @param server "A", "B" and so on; absent for the data store itself
 * @param text a short phrase in lower case
 */
public record TimelineEvent(
    double seconds,
    @Nullable String server,
    Kind kind,
    String text,
    @Nullable SourcePosition position) {
  /** What sort of event it is, for choosing a colour or a mark. */
  public enum Kind {
    /** A server closes, stops or crashes. */
    SERVER,
    /** A player joins, leaves or is kicked. */
    PLAYER,
    PROGRESS,
    READ,
    WRITE,
    RECEIPT,
    /** A request fails, is dropped or is cut off. */
    FAULT,
    /** A script throws. */
    ERROR,
    /** The moment at which the progress is gone. */
    LOSS
  }
}
