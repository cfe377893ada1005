package dev.saveproof.game.place;

/** A place or model file that cannot be read. The message is a phrase on one line. */
public final class FormatException extends Exception {
  private static final long serialVersionUID = 1L;

  FormatException(String message) {
    super(message);
  }

  static FormatException truncated() {
    return new FormatException("cut short: it ends before its closing mark");
  }

  static FormatException corrupt(String cause) {
    return new FormatException("corrupt: " + cause);
  }
}
