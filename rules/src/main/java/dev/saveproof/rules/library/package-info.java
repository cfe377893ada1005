/** Rules about a game's share of the work when a data library keeps its saves. */
package dev.saveproof.rules.library;
