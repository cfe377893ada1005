package dev.saveproof.grammar.tree;

/** The bytes of a comment, with its dashes and brackets. */
public record Comment(int start, int end) {}
