package dev.saveproof.core.support;

import dev.saveproof.game.GameException;
import java.util.Objects;

/** A job that could not be done. The message is one line, written for the user. */
public final class SaveproofException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public SaveproofException(String message) {
    super(message);
  }

  public SaveproofException(String message, Throwable cause) {
    super(message, cause);
  }

  /**
   * Puts any failure into words.
   *
   * @param activity what was going on, such as "reading the game"
   */
  public static SaveproofException of(String activity, Throwable failure) {
    if (failure instanceof SaveproofException known) {
      return known;
    }
    if (failure instanceof GameException) {
      return new SaveproofException(Objects.requireNonNull(failure.getMessage()), failure);
    }
    if (failure instanceof OutOfMemoryError) {
      return new SaveproofException(
          "out of memory while " + activity + "; give Java more with its -Xmx option", failure);
    }
    StackTraceElement[] frames = failure.getStackTrace();
    String origin = frames.length == 0 ? "" : " at " + frames[0];
    return new SaveproofException(
        "internal error while " + activity + ", which is a bug in saveproof: " + failure + origin,
        failure);
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }
}
