package dev.saveproof.analyzer.finding;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rule reports.
 *
 * @param message the loss, in one lower-case sentence
 * @param trace how it happens, in execution order
 * @param help what to do
 * @param level set where it differs from the rule's own
 */
public record Finding(
    Span span, String message, List<Step> trace, String help, @Nullable Level level) {
  public static Finding at(Span span, String message) {
    return new Finding(span, message, List.of(), "", null);
  }

  public Finding withTrace(List<Step> steps) {
    return new Finding(span, message, List.copyOf(steps), help, level);
  }

  public Finding withHelp(String remedy) {
    return new Finding(span, message, trace, remedy, level);
  }

  public Finding withLevel(Level other) {
    return new Finding(span, message, trace, help, other);
  }
}
