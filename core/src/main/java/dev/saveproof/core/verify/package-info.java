/**
 * Runs the scenarios on each place, and holds the runtime's verdicts against what the analyzer
 * knows. Start at {@link dev.saveproof.core.verify.GameVerifier}.
 */
package dev.saveproof.core.verify;
