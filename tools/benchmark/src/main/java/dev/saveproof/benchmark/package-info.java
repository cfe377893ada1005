/**
 * Times whole processes on folders of games. {@link dev.saveproof.benchmark.Benchmark} picks a
 * table, and each class whose name ends in Speed prints one.
 */
package dev.saveproof.benchmark;
