/**
 * Runs the rules over games, and merges, narrows and orders what they say. Start at {@link
 * dev.saveproof.core.check.Checker}.
 */
package dev.saveproof.core.check;
