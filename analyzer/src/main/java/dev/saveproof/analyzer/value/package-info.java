/**
 * The abstract values and memory that a walk computes with. Start at {@link
 * dev.saveproof.analyzer.value.Value} and {@link dev.saveproof.analyzer.value.Memory}.
 */
package dev.saveproof.analyzer.value;
