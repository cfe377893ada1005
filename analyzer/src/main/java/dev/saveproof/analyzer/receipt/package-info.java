/**
 * Receipt handlers: which there are, what they change of a player's saved state, and whether they
 * answer before that is stored. Start at {@link dev.saveproof.analyzer.receipt.Receipts}.
 */
package dev.saveproof.analyzer.receipt;
