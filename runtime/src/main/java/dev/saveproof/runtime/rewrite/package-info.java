/**
 * Changes the text of a script before it is compiled, so that a run gets past an error or to a line
 * that play does not reach. Every line keeps its number. Start at {@link
 * dev.saveproof.runtime.rewrite.Alterations}.
 */
@NullMarked
package dev.saveproof.runtime.rewrite;

import org.jspecify.annotations.NullMarked;
