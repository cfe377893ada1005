/**
 * How often a game makes its requests, against Roblox's budgets. Start at {@link
 * dev.saveproof.analyzer.traffic.Traffic}.
 */
package dev.saveproof.analyzer.traffic;
