package dev.saveproof.analyzer.finding;

/** One sentence of a finding's story. Names from the game stand between backticks. */
public record Step(Span span, String text) {}
