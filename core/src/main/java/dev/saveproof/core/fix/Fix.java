package dev.saveproof.core.fix;

import dev.saveproof.analyzer.finding.Span;

/**
 * A patch that was tried on one finding.
 *
 * @param span the finding's place, in the files as they were read
 * @param summary what the patch does
 * @param evidence what was shown, as in "lost Coins on a failed load; now holds", or why nothing
 *     was
 * @param help what the finding says to do by hand
 * @param isApplied whether the diff mends this finding
 */
public record Fix(
    String rule,
    Span span,
    FixStatus status,
    String summary,
    String evidence,
    String help,
    boolean isApplied) {}
