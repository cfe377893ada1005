/**
 * What a walk saw happen, and in which context: the facts that rules read. Start at {@link
 * dev.saveproof.analyzer.effect.Effect}.
 */
package dev.saveproof.analyzer.effect;
