/**
 * Saves that a data library keeps, and whether the game does its share. Start at {@code
 * LibrarySaves}.
 */
package dev.saveproof.analyzer.library;
