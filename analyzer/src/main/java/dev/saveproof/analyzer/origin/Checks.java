package dev.saveproof.analyzer.origin;

/** What the server has made sure of about a value. */
public record Checks(int bits) {
  public static final Checks NONE = new Checks(0);

  /** It is a number, a boolean or one of the server's own values, or is judged out of sight. */
  static final Checks HARMLESS = new Checks(-1);

  static final Checks STRING = new Checks(1);
  static final Checks SHORT = new Checks(1 << 1);
  static final Checks UTF8 = new Checks(1 << 2);
  static final Checks TABLE = new Checks(1 << 3);

  static Checks harmlessIf(boolean condition) {
    return condition ? HARMLESS : NONE;
  }

  private boolean has(Checks other) {
    return (bits & other.bits) == other.bits;
  }

  public boolean isHarmless() {
    return has(HARMLESS);
  }

  public boolean isString() {
    return has(STRING);
  }

  public boolean isTable() {
    return has(TABLE) && !isString();
  }

  public boolean isShort() {
    return has(SHORT);
  }

  public boolean isStorable() {
    return isString() && isShort() && has(UTF8);
  }

  /** These and the others. */
  public Checks and(Checks other) {
    return new Checks(bits | other.bits);
  }

  /** What holds if either these or the others do. */
  Checks or(Checks other) {
    return new Checks(bits & other.bits);
  }

  /** With what a value gains by becoming a string, or a piece of one. */
  public Checks asText(boolean isCut) {
    return and(STRING).and(isCut ? SHORT : NONE);
  }
}
