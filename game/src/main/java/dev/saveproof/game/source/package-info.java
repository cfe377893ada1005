/** Script files, and whose code each one is. Start at {@link dev.saveproof.game.source.Sources}. */
package dev.saveproof.game.source;
