package dev.saveproof.runtime.verify;

import dev.saveproof.game.SourceFile;

/** A line of a script, counted from 1. */
public record SourcePosition(SourceFile file, int line) {}
