package dev.saveproof.grammar.tree;

import org.jspecify.annotations.Nullable;

/**
 * A declared variable. Every reference to it holds this same object.
 *
 * @param id unique within the file, and below {@link Chunk#localCount}
 * @param typeName the annotation when it is one plain or optional name, such as {@code Player}
 */
public record Local(int id, int start, int end, String name, @Nullable String typeName) {}
