/**
 * The immutable syntax tree, with names resolved to their declarations. Start at {@link
 * dev.saveproof.grammar.tree.Chunk}.
 */
package dev.saveproof.grammar.tree;
