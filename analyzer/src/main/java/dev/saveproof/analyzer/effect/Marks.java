package dev.saveproof.analyzer.effect;

import java.util.Objects;

/** Bits that say where a value came from. They pass to whatever is computed from it. */
public final class Marks {
  /** From the read that loads the save under study. */
  public static final long LOADED = 1;

  /** From a later read of that save, such as a transform's argument. */
  public static final long STORED = 1 << 1;

  /** From memory that a successful load would have filled, and a failed one did not. */
  public static final long DEFAULTED = 1 << 2;

  /** From a table or an instance that outlives the thread. */
  public static final long MEMORY = 1 << 3;

  public static final long CLOCK = 1 << 4;
  public static final long RANDOM = 1 << 5;
  public static final long BUDGET = 1 << 6;

  /** From a remainder, which deals things into turns. */
  public static final long TURN = 1 << 7;

  /** From a player's id or name, in a way that a pattern may not show. */
  public static final long USER = 1 << 8;

  /** From where the walk cannot see: a module that is missing, or another thread. */
  public static final long MISSING = 1 << 9;

  /** From {@code math.min}: the number among its atoms is the most that it can be. */
  public static final long CAPPED = 1 << 10;

  /** From comparing something of a loop's current entry with a bound or a turn. */
  public static final long DUE = 1 << 11;

  /** From asking whether this is a live server, which is certain however it is passed on. */
  public static final long ENVIRONMENT = 1 << 12;

  /** From an argument of an export that nothing calls, so that nothing is known of it. */
  public static final long UNSUPPLIED = 1 << 13;

  /** From a server's JobId or a new GUID, which no other server has. */
  public static final long SERVER = 1 << 14;

  public static final long LOOPS = -1L << 32;

  private Marks() {}

  /** One of sixteen marks that mean whatever a walk's plan says. */
  public static long spare(int index) {
    return 1L << (16 + Objects.checkIndex(index, 16));
  }

  /** The mark of the variables of a loop that stands inside this many others. */
  static long ofLoop(int depth) {
    return 1L << (32 + depth % 32);
  }

  public static boolean has(long marks, long any) {
    return (marks & any) != 0;
  }
}
