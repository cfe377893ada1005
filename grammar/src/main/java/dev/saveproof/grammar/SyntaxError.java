package dev.saveproof.grammar;

/** Why a file is not Luau, at the bytes from {@code start} up to {@code end}. */
public record SyntaxError(int start, int end, String message) {}
