package dev.saveproof.grammar;

import dev.saveproof.grammar.tree.Chunk;
import org.jspecify.annotations.Nullable;

/** A file's tree, or its first error. Exactly one of the two is present. */
public record Parse(@Nullable Chunk chunk, @Nullable SyntaxError error) {}
