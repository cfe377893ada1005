/**
 * The way into the reference runtime, and what comes out of it. Start at {@link
 * dev.saveproof.runtime.verify.Verifier}. Every result is immutable, and its strings are ordinary
 * text that may quote the game, so reports must escape them.
 */
package dev.saveproof.runtime.verify;
