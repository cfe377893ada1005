package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.index.Site;

/**
 * A {@code return} with which a transform writes a value.
 *
 * @param canHaveUserIds whether a second value follows, and is not always nil or empty
 * @param canHaveMetadata the same for the third
 */
public record Exit(Site statement, boolean canHaveUserIds, boolean canHaveMetadata) {}
