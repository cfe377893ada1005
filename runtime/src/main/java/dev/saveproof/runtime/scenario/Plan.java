package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.verify.Blocker;
import java.util.List;

/** What there is to run for a scenario. */
public sealed interface Plan {
  /** These trials. */
  record Trials(List<Trial> trials) implements Plan {}

  /** Nothing, as the game lacks what the scenario is about. */
  record Absent(String reason) implements Plan {}

  /** Nothing, as something is in the way. */
  record Blocked(Blocker blocker) implements Plan {}

  static Plan of(Trial... trials) {
    return new Trials(List.of(trials));
  }
}
