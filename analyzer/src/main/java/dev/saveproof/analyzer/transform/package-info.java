/**
 * What writes do with the stored value: what a transform reads, returns and changes besides, and
 * which updates are made without one. Start at {@link dev.saveproof.analyzer.transform.Transforms}.
 */
package dev.saveproof.analyzer.transform;
