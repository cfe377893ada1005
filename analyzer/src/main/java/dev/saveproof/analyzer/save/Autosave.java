package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;

/**
 * A timer that writes the saves of all players in one pass.
 *
 * @param timer the loop, the function that schedules itself, or the frame handler
 * @param seconds its period; NaN if that is not known
 * @param pass the loop over the players
 * @param isStaggered whether the players' writes are spread out in time
 */
public record Autosave(
    Context timer, double seconds, Context pass, Effect.Request write, boolean isStaggered) {}
