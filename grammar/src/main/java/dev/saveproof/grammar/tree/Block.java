package dev.saveproof.grammar.tree;

import java.util.List;

/** Statements, spanning all the bytes between the keywords that enclose them. */
public record Block(int start, int end, List<Stat> statements) {}
