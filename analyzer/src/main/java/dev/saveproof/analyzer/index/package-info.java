/**
 * Look-up tables over the syntax tree: parents, variables and uses of member names. An {@link
 * dev.saveproof.analyzer.index.Outline} depends on its file alone. Start at {@link
 * dev.saveproof.analyzer.index.Program}.
 */
package dev.saveproof.analyzer.index;
