/**
 * Facts about a game, for rules to read. The layers build on each other: {@code index}, {@code
 * flow} (what values can be), {@code walk} (what happens, under an assumption) and {@code save}.
 * Start at {@link dev.saveproof.analyzer.Analysis}.
 */
package dev.saveproof.analyzer;
