/**
 * The file of findings that a game lives with for now, and how they are known again after the code
 * has changed. Start at {@link dev.saveproof.core.baseline.Baseline}.
 */
package dev.saveproof.core.baseline;
