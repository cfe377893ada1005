/**
 * What a game does when a request fails: whether it notices, and how it tries again. Start at
 * {@link dev.saveproof.analyzer.failure.Catches} and {@link
 * dev.saveproof.analyzer.failure.Retries}.
 */
package dev.saveproof.analyzer.failure;
