package dev.saveproof.core.fix;

import dev.saveproof.core.check.Diagnostic;
import java.util.function.Predicate;

/**
 * Which findings to mend, and with what.
 *
 * @param takesUnverified whether a patch is kept that cannot be shown to help, if it does no harm
 * @param avoidsPlaceFiles whether only patches that can be written to disk will do
 */
record Policy(
    Predicate<Diagnostic> isWanted,
    Proposer proposer,
    boolean takesUnverified,
    boolean avoidsPlaceFiles) {}
