package dev.saveproof.analyzer.transform;

import dev.saveproof.analyzer.index.Site;

/**
 * A change of the stored value that counts twice if it is made twice.
 *
 * @param isCount whether it only adds 1, as to a revision
 * @param isGuarded whether the stored value is first searched for a sign of the same change
 */
public record Increment(Site site, boolean isCount, boolean isGuarded) {}
