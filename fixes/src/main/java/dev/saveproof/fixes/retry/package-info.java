/** Fixes of the delays in retry loops. */
package dev.saveproof.fixes.retry;
