/** Puts what a run or the probing showed into words: losses, timelines, symptoms and blockers. */
package dev.saveproof.runtime.explain;
