package dev.saveproof.runtime.verify;

import dev.saveproof.game.SourceFile;

/** Some lines of a script, counted from 1, with both ends included. */
public record Passage(SourceFile file, int first, int last) {}
