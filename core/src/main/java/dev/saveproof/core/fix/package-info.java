/**
 * Applies proposed edits in memory, and keeps those that both engines vouch for. Start at {@link
 * dev.saveproof.core.fix.Fixer}. {@code Round} builds one patch, {@code Proof} says whether it
 * helps, and {@code Harm} whether it hurts.
 */
@NullMarked
package dev.saveproof.core.fix;

import org.jspecify.annotations.NullMarked;
