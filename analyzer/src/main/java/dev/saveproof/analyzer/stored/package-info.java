/**
 * What goes into the values that a game stores, from wherever in the game it is put there. Start at
 * {@link dev.saveproof.analyzer.stored.Contents}.
 */
package dev.saveproof.analyzer.stored;
