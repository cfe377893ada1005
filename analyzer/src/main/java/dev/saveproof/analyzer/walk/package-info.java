/**
 * An abstract interpreter that walks the game's code from an entry, call by call, under the
 * assumptions of a {@link dev.saveproof.analyzer.walk.Plan}, and lists the effects that it meets.
 * What a walk has not computed itself, it takes from the flow analysis. Start at {@link
 * dev.saveproof.analyzer.walk.Walker}.
 */
package dev.saveproof.analyzer.walk;
