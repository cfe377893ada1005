package dev.saveproof.runtime.verify;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One field of one save that ended up wrong.
 *
 * @param summary one sentence, as in "Coins went from 75066 back to 0."
 * @param field a path such as {@code Stats.Coins}; empty when the save is a single value
 * @param before what the player had, written as Luau
 * @param after what they were left with, written as Luau
 * @param otherFields the other fields of this save that were lost with it
 * @param writtenAt the write that stored the wrong value or was cut off; for a vendored library,
 *     the game's own call of it where there is one. Absent when nothing tried to write
 * @param timeline the events that matter, oldest first
 */
public record Loss(
    Kind kind,
    String summary,
    String store,
    String key,
    String field,
    String before,
    String after,
    List<String> otherFields,
    @Nullable SourcePosition writtenAt,
    List<TimelineEvent> timeline,
    Replay replay) {
  public Loss {
    otherFields = List.copyOf(otherFields);
    timeline = List.copyOf(timeline);
  }

  /** How the progress was lost. */
  public enum Kind {
    /** It was stored, and a later write replaced it. */
    OVERWRITTEN,
    /** It was made in play, and never stored. */
    UNSAVED,
    /** It was paid for and acknowledged, and is not in the save. */
    PURCHASE_LOST,
    /** It was counted twice. */
    DUPLICATED,
    /** The faults are over, and the save still cannot be loaded. */
    LOCKED_OUT
  }
}
