package dev.saveproof.game;

/** A path that holds nothing to check. */
public final class NoScriptsException extends GameException {
  private static final long serialVersionUID = 1L;

  public NoScriptsException(String message) {
    super(message);
  }
}
