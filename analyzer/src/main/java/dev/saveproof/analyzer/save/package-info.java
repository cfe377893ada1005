/**
 * Player saves, and what happens to them: after a failed load, on timers and at shutdown. Each
 * answer comes from walking the game again under an assumption. Start at {@link
 * dev.saveproof.analyzer.save.Saves}.
 */
package dev.saveproof.analyzer.save;
