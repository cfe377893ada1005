package dev.saveproof.game.place;

/** Counts what one file holds, and refuses it as soon as that is too much. */
final class Limits {
  static final int MAX_BYTES = 1 << 30;
  private static final int MAX_INSTANCES = 2_000_000;
  private static final int MAX_SCRIPTS = 100_000;
  private static final int MAX_DEPTH = 1000;
  private static final int MAX_PATH_CHARS = 16 << 20;

  private long bytes;
  private long instances;
  private int scripts;
  private long pathChars;

  void addBytes(long count) throws FormatException {
    bytes += count;
    check(bytes <= MAX_BYTES, "1 GB of unpacked data");
  }

  void addInstances(long count) throws FormatException {
    instances += count;
    check(instances <= MAX_INSTANCES, "2,000,000 instances");
  }

  void addScript() throws FormatException {
    check(++scripts <= MAX_SCRIPTS, "100,000 scripts");
  }

  /** Each path repeats the names above it, so paths can dwarf the file. */
  void addPath(String path) throws FormatException {
    pathChars += path.length();
    check(pathChars <= MAX_PATH_CHARS, "16 MB for the instance paths of its scripts");
  }

  static void checkDepth(int depth) throws FormatException {
    check(depth <= MAX_DEPTH, "1,000 levels of nesting");
  }

  private static void check(boolean isWithin, String limit) throws FormatException {
    if (!isWithin) {
      throw new FormatException("past the limit of " + limit);
    }
  }
}
