/**
 * Turns Luau source into a syntax tree, and knows nothing of Roblox. Start at {@link
 * dev.saveproof.grammar.Luau}.
 */
package dev.saveproof.grammar;
