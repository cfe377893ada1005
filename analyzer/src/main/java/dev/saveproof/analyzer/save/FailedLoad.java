package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.story.Excerpts;
import org.jspecify.annotations.Nullable;

/** What follows when the read of a player save fails past all its retries, or comes too late. */
public sealed interface FailedLoad {
  /**
   * Nothing replaces the save.
   *
   * @param unsaved the read, if the player stays and nothing of their visit is ever written
   * @param kick one that follows the failure
   */
  record Safe(Effect.@Nullable Request unsaved, Effect.@Nullable Kick kick) implements FailedLoad {}

  /**
   * The walk could not tell.
   *
   * @param blocker why not, in one lower-case sentence
   */
  record Unknown(Site load, String blocker) implements FailedLoad {}

  /**
   * A later write replaces the save.
   *
   * @param kick one that the loading code makes after the failure
   */
  record Overwrite(
      Effect.Request load, @Nullable State state, Effect.@Nullable Kick kick, Effect.Request write)
      implements FailedLoad {}

  /**
   * Where the player's state gets its defaults.
   *
   * @param attribute set if the state is an attribute
   * @param isSkipped whether this is instead where the loaded data would have gone, and never runs
   */
  record State(Site site, @Nullable String attribute, boolean isSkipped) {
    /** The state as a finding names it. */
    public String name() {
      return attribute == null
          ? Excerpts.quote(site, "the player's state")
          : "the attribute \"" + Patterns.display(attribute) + '"';
    }
  }
}
