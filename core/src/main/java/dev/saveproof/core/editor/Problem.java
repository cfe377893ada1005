package dev.saveproof.core.editor;

import dev.saveproof.analyzer.finding.Level;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of an editor's list of problems.
 *
 * @param rule the rule that it comes from, unless it tells of something that was not checked
 */
public record Problem(
    Extent extent, Level level, @Nullable String rule, String message, List<Related> trace) {
  /** One step of a trace. */
  public record Related(Extent extent, String text) {}

  static Problem unchecked(Extent extent, Level level, String reason) {
    return new Problem(extent, level, null, "not checked: " + reason, List.of());
  }
}
