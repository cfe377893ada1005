package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import org.jspecify.annotations.Nullable;

/** What follows when the read of a player save fails, past all its retries. */
public sealed interface FailedLoad {
  /** Nothing replaces the save. */
  record Safe() implements FailedLoad {}

  /**
   * The walk could not tell.
   *
   * @param blocker why not, in one lower-case sentence
   */
  record Unknown(Site load, String blocker) implements FailedLoad {}

  /**
   * A later write replaces the save.
   *
   * @param state where the player's state gets its defaults, or would have got the loaded data
   * @param isStateSkipped whether {@code state} is the latter, and does not run
   */
  record Overwrite(
      Effect.Request load,
      @Nullable Site state,
      boolean isStateSkipped,
      Effect.@Nullable Kick kick,
      Effect.Request write)
      implements FailedLoad {}
}
