/** Fixes of the functions given to {@code UpdateAsync}. */
package dev.saveproof.fixes.transform;
