package dev.saveproof.runtime.verify;

import java.util.List;

/**
 * A key that the game used for a player, and how much of it the scenarios could watch.
 *
 * @param store its name, then a slash and its scope unless that is the default
 * @param key with {@code {UserId}} or {@code {Name}} for the player's part
 * @param reads where it was read: every line on the call stacks of its requests
 * @param writes where it was written, likewise
 * @param witnesses the fields that a clean visit keeps; none means that this save was not tested
 * @param progressed the witnesses in which progress could be made
 * @param unwitnessed the other fields
 */
public record ObservedSave(
    String store,
    String scope,
    String key,
    boolean isOrdered,
    List<SourcePosition> reads,
    List<SourcePosition> writes,
    List<String> witnesses,
    List<String> progressed,
    List<String> unwitnessed) {
  public ObservedSave {
    reads = List.copyOf(reads);
    writes = List.copyOf(writes);
    witnesses = List.copyOf(witnesses);
    progressed = List.copyOf(progressed);
    unwitnessed = List.copyOf(unwitnessed);
  }
}
