package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;

/**
 * Something that a transform sets, and that passes for a sign of success after the write has
 * failed.
 *
 * @param flag where the transform sets it
 * @param use where it is first relied on
 */
public record TrustedFlag(Effect.Request request, Site flag, Site use) {}
