/** Fixes that keep a save from being written unless it has been loaded. */
package dev.saveproof.fixes.load;
