package dev.saveproof.runtime.verify;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that verifying one game showed.
 *
 * @param scenarios in the order of {@link Scenario}, without those that fell to other shards
 * @param saves the keys that the game read or wrote for a player
 */
public record Verification(List<ScenarioResult> scenarios, List<ObservedSave> saves) {
  public Verification {
    scenarios = List.copyOf(scenarios);
    saves = List.copyOf(saves);
  }

  /** The result of one scenario, if it was run. */
  public @Nullable ScenarioResult of(Scenario scenario) {
    return scenarios.stream().filter(s -> s.scenario() == scenario).findFirst().orElse(null);
  }
}
