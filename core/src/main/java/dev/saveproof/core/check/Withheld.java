package dev.saveproof.core.check;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a check found and was told not to report.
 *
 * @param allowed the findings and open questions that comments silence
 * @param baselined the findings that a baseline holds
 * @param mended the baseline's records whose findings are gone
 * @param excludedScripts the game's own scripts that the configuration excludes
 * @param written the baseline that this check wrote
 */
public record Withheld(
    int allowed, int baselined, int mended, int excludedScripts, @Nullable Path written) {
  public static final Withheld NOTHING = new Withheld(0, 0, 0, 0, null);
}
