package dev.saveproof.core.check;

import dev.saveproof.core.support.SaveproofException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a check does about the findings that a game lives with for now.
 *
 * @param file the baseline, if it is not the one that lies with the game
 */
public record BaselineChoice(Mode mode, @Nullable Path file) {
  public static final BaselineChoice DEFAULT = new BaselineChoice(Mode.READ, null);
  public static final BaselineChoice NONE = new BaselineChoice(Mode.IGNORE, null);

  /** Whether they are left out, reported, or recorded afresh and then left out. */
  public enum Mode {
    READ,
    IGNORE,
    WRITE
  }

  /** Reads the options that people give in the same way on a command line and in a build. */
  public static BaselineChoice of(@Nullable Path file, boolean write, boolean ignore) {
    if (ignore && write) {
      throw new SaveproofException("a baseline cannot be both ignored and written");
    }
    return new BaselineChoice(
        ignore ? Mode.IGNORE : write ? Mode.WRITE : Mode.READ,
        file == null ? null : file.toAbsolutePath().normalize());
  }
}
