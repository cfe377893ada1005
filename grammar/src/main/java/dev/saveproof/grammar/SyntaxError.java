package dev.saveproof.grammar;

/**
 * Why a file is not Luau, at the bytes from {@code start} up to {@code end}.
 *
 * @param isOverLimit whether the file was refused for nesting too deeply rather than for a mistake
 */
public record SyntaxError(int start, int end, String message, boolean isOverLimit) {}
