package dev.saveproof.game;

import dev.saveproof.grammar.Parse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A script's file. Places that share a file share this object. Safe to use from any thread. */
public interface SourceFile {
  /**
   * Absolute and normalised. A script inside a place or model file has that file's path with its
   * instance path as one more name, which tells it apart but is not on disk.
   */
  Path path();

  /** Where the script lies if that is inside a place or model file, which is never rewritten. */
  default @Nullable Embedding embedding() {
    return null;
  }

  /**
   * A script's address inside a place or model file.
   *
   * @param instancePath the names from the top of the file down, joined by dots
   */
  record Embedding(Path file, String instancePath) {}

  /** The source, which callers must not change. */
  byte[] bytes();

  /** A copy of the source with one char for each byte, as in Luau's strings. */
  default String text() {
    return text(0, bytes().length);
  }

  default String text(int start, int end) {
    return new String(bytes(), start, end - start, StandardCharsets.ISO_8859_1);
  }

  /** Parses on first use. */
  Parse parse();

  /** The line of a byte offset, counted from 1. */
  int lineOf(int offset);

  /** The offset of the first byte of a line, counted from 1. */
  int startOfLine(int line);

  /** May read the file, to see whether it is a copy of a library. */
  Ownership ownership();

  /**
   * The well-known library that this file is part of, such as {@code "ProfileStore"}, judged by
   * content and so under any name. Reads the file.
   */
  default @Nullable String library() {
    return null;
  }

  /** Whose code a file is. Findings are for the game's own. */
  enum Ownership {
    OWN,
    VENDORED,
    TEST
  }
}
