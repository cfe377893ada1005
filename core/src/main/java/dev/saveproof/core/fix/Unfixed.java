package dev.saveproof.core.fix;

import dev.saveproof.analyzer.finding.Span;

/**
 * A finding for which no edit is safe.
 *
 * @param span its place, in the files as they were read
 */
public record Unfixed(String rule, Span span, String reason, String byHand) {}
