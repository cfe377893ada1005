/**
 * Times whole, cold processes on a folder of games. To time another command, add a {@link
 * dev.saveproof.benchmark.Contender} in {@link dev.saveproof.benchmark.Benchmark}.
 */
package dev.saveproof.benchmark;
