package dev.saveproof.core.audit;

import dev.saveproof.analyzer.finding.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that an engine has shown, or could not show.
 *
 * @param topic the rule or the scenarios that it comes from, or nothing
 * @param help what to do about it, or nothing
 * @param places the code that it speaks of, the most telling first
 */
public record Evidence(
    Weight weight, Engine engine, String topic, String text, String help, List<Span> places) {
  /** What it does to its item, strongest first. */
  public enum Weight {
    AGAINST,
    DOUBT,
    FOR,
    /** Worth knowing, and changes no status. */
    NOTE
  }

  /** Whether the code was read or run. */
  public enum Engine {
    CHECK,
    VERIFY
  }

  /** What the analyzer's facts show, apart from any rule. */
  static Evidence fact(Weight weight, String text, @Nullable Span place) {
    return new Evidence(
        weight, Engine.CHECK, "", text, "", place == null ? List.of() : List.of(place));
  }

  Evidence withHelp(String remedy) {
    return new Evidence(weight, engine, topic, text, remedy, places);
  }
}
