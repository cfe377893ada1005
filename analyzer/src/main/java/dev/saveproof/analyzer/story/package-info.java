/** Turns sites and contexts into the spans and steps of a finding, in the game's own names. */
package dev.saveproof.analyzer.story;
