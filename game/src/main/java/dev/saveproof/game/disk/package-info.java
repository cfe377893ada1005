/**
 * Folders and files, on disk or in memory, each listed once. Start at {@link
 * dev.saveproof.game.disk.Entry}.
 */
package dev.saveproof.game.disk;
