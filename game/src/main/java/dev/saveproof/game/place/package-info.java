/**
 * Roblox's place and model files, binary and XML. Start at {@link
 * dev.saveproof.game.place.RobloxFile}.
 */
package dev.saveproof.game.place;
