package dev.saveproof.game;

import dev.saveproof.grammar.Parse;
import java.nio.file.Path;

/** A script's file. Places that share a file share this object. Safe to use from any thread. */
public interface SourceFile {
  /** Absolute and normalised. */
  Path path();

  /** The source, which callers must not change. */
  byte[] bytes();

  /** Parses on first use. */
  Parse parse();

  /** The line of a byte offset, counted from 1. */
  int lineOf(int offset);

  /** The offset of the first byte of a line, counted from 1. */
  int startOfLine(int line);

  Ownership ownership();

  /** Whose code a file is. Findings are for the game's own. */
  enum Ownership {
    OWN,
    VENDORED,
    TEST
  }
}
