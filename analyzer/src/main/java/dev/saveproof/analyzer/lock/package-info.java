/**
 * Session locks, found by what they do. One walk shows what a join stores, and a second joins with
 * that record in another server's name: if it is turned away, the record is a lock. Start at {@link
 * dev.saveproof.analyzer.lock.Locks}.
 */
package dev.saveproof.analyzer.lock;
