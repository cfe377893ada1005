/** Fixes of the timers that save during play. */
package dev.saveproof.fixes.autosave;
