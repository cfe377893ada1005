package dev.saveproof.grammar.tree;

import java.util.List;

/** A whole file. Its body is that of a variadic function without parameters. */
public record Chunk(Expr.Function main, List<Comment> comments, int nodeCount, int localCount) {}
