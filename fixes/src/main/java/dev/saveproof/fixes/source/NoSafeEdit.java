package dev.saveproof.fixes.source;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The code has a shape that a fix cannot change without guessing. The message says which. */
public final class NoSafeEdit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NoSafeEdit(String reason) {
    super(reason, null, false, false);
  }

  public String reason() {
    return Objects.requireNonNull(getMessage());
  }

  /** The value, if there is one. */
  public static <T> T unlessPresent(@Nullable T value, String reason) {
    if (value == null) {
      throw new NoSafeEdit(reason);
    }
    return value;
  }

  public static void unless(boolean isSafe, String reason) {
    if (!isSafe) {
      throw new NoSafeEdit(reason);
    }
  }
}
