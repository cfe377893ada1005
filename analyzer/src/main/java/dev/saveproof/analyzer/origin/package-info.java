/**
 * Reads code backwards: where a value can come from, and which conditions stand before a place. It
 * needs no walk, so it also serves code that leads to no request. Start at {@link
 * dev.saveproof.analyzer.origin.Origins} and {@link dev.saveproof.analyzer.origin.Guard}.
 */
package dev.saveproof.analyzer.origin;
