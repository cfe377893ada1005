package dev.saveproof.game;

/** Input that cannot be read as a game. The message is one line, written for the user. */
public class GameException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public GameException(String message) {
    super(message);
  }

  public GameException(String message, Throwable cause) {
    super(message, cause);
  }
}
