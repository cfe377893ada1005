/** Builds the instances that Rojo would. Start at {@link dev.saveproof.game.rojo.Snapshots}. */
package dev.saveproof.game.rojo;
