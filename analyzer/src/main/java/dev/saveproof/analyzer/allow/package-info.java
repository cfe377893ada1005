/**
 * The comments with which a game's author accepts a finding. Start at {@link
 * dev.saveproof.analyzer.allow.Allowance}.
 */
package dev.saveproof.analyzer.allow;
