/**
 * Turns a folder or a Rojo project into games: the instance tree, and which script runs where.
 * Start at {@link dev.saveproof.game.GameLoader}.
 */
package dev.saveproof.game;
