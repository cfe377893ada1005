package dev.saveproof.core.support;

import dev.saveproof.game.GameException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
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
    // Another thread's failure comes wrapped.
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        return new SaveproofException(
            "out of memory while "
                + activity
                + "; give Java more, as with SAVEPROOF_JAVA_OPTIONS=-Xmx4g (for Maven, MAVEN_OPTS)",
            failure);
      }
    }
    StackTraceElement[] frames = failure.getStackTrace();
    String origin = frames.length == 0 ? "" : " at " + frames[0];
    return new SaveproofException(
        "internal error while " + activity + ", which is a bug in saveproof: " + failure + origin,
        failure);
  }

  /** A failure of the disk, as in "cannot write PATH: permission denied". */
  public static SaveproofException cannot(String action, IOException e) {
    String reason = e.getMessage();
    if (e instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (e instanceof FileAlreadyExistsException) {
      reason += " is in the way";
    } else if (e instanceof FileSystemException known && known.getReason() != null) {
      reason = known.getReason();
    }
    return new SaveproofException("cannot " + action + ": " + reason, e);
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }
}
