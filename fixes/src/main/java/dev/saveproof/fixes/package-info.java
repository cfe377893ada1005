/**
 * Turns a finding into edits that the game's author would have written. Start at {@link
 * dev.saveproof.fixes.Fixes}.
 */
package dev.saveproof.fixes;
