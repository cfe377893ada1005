/**
 * Runs that are aimed at particular lines, to show a symptom before a fix and its absence after.
 * Start at {@link dev.saveproof.runtime.drill.Drills}; {@code Tour} gets the code to run.
 */
@NullMarked
package dev.saveproof.runtime.drill;

import org.jspecify.annotations.NullMarked;
