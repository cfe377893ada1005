package dev.saveproof.analyzer.finding;

/**
 * A question that a rule could not answer.
 *
 * @param span the code in question
 * @param blocker what stood in the way, in one lower-case sentence
 * @param aboutPlayerSave whether a known player save is at stake
 */
public record Undecided(Span span, String blocker, boolean aboutPlayerSave) {}
