/**
 * The stores and keys that a game uses, what they are built from, and the requests that cannot
 * work. Start at {@link dev.saveproof.analyzer.layout.Keys} and {@link
 * dev.saveproof.analyzer.layout.StoreMap}.
 */
package dev.saveproof.analyzer.layout;
