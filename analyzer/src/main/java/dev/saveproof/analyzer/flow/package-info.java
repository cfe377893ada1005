/**
 * What each expression can be, and so who calls whom: an inclusion-based points-to analysis that
 * ignores order and calling context. It is lazy in both directions. A question pulls in only the
 * code that its answer depends on, and a table, function or store is then pushed to everywhere it
 * goes. Start at {@link dev.saveproof.analyzer.flow.Flow}.
 */
package dev.saveproof.analyzer.flow;
