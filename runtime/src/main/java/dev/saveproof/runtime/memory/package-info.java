/**
 * Looks into a running server's memory: where the numbers and flags are, whose they are, and which
 * functions could be called as play would call them.
 */
package dev.saveproof.runtime.memory;
