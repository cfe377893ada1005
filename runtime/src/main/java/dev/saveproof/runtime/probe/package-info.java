/**
 * Finds out, with no help from the user, what a game saves and how to make progress in it: learn a
 * new player's saves, mark their fields, find the marks in memory, and keep only the ways of
 * changing them that a calm visit stores. Start at {@link dev.saveproof.runtime.probe.Prober}.
 */
package dev.saveproof.runtime.probe;
