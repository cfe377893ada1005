/**
 * Puts results into text, JSON, SARIF and HTML. It decides nothing, and whatever comes from a game
 * stays plain text. Start at {@link dev.saveproof.core.report.CheckFormat}.
 */
package dev.saveproof.core.report;
