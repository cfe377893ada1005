/** Fixes that get the last saves written when a player leaves or a server closes. */
package dev.saveproof.fixes.shutdown;
