/**
 * What every fix needs to write like the author. Start at {@link dev.saveproof.fixes.source.Draft},
 * which gives an {@link dev.saveproof.fixes.source.Editor} for each file.
 */
package dev.saveproof.fixes.source;
