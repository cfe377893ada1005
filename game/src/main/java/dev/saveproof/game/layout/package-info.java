/**
 * Decides which games a folder holds, and places the scripts that no project maps. Start at {@link
 * dev.saveproof.game.layout.Layout}.
 */
package dev.saveproof.game.layout;
