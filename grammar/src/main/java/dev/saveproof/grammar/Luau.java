package dev.saveproof.grammar;

import dev.saveproof.grammar.parser.SourceParser;
import dev.saveproof.grammar.parser.WarmUp;

/** Parses Luau. Safe to call from any number of threads, with stacks as small as 256 KB. */
public final class Luau {
  /** How deeply Luau's own parser lets code nest. Each link of a chain counts as a level. */
  public static final int MAX_NESTING = 1000;

  /**
   * No path down a tree passes more nodes than this, so a recursive walk needs stack for this many
   * levels. It exceeds {@link #MAX_NESTING} because a chain can start with another chain.
   */
  public static final int MAX_TREE_HEIGHT = 3 * MAX_NESTING;

  private Luau() {}

  /** Returns the tree of {@code source}, or its first error. A UTF-8 byte order mark is skipped. */
  public static Parse parse(byte[] source) {
    return SourceParser.parse(source);
  }

  /** Whether two sources that parse differ in nothing but comments and white space. */
  public static boolean haveSameTokens(byte[] one, byte[] other) {
    return SourceParser.haveSameTokens(one, other);
  }

  /**
   * Starts loading the parser on another thread. A caller that has files to find first can hide the
   * several milliseconds that the first parse of a process takes.
   */
  public static void warmUp() {
    WarmUp.start();
  }
}
