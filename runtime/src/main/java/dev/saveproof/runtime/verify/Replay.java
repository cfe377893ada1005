package dev.saveproof.runtime.verify;

/**
 * What repeats a run exactly: give all three to {@link VerifyOptions}.
 *
 * @param run made of lower-case letters, digits and {@code -.+}, so no shell needs it quoted
 */
public record Replay(Scenario scenario, long seed, String run) {}
