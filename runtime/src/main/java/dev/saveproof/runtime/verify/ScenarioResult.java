package dev.saveproof.runtime.verify;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one scenario, with its evidence.
 *
 * @param summary one sentence that says why
 * @param losses the clearest first; not empty exactly when the verdict is a loss
 * @param risks losses that need a guess about the platform, so do not count towards the verdict
 * @param blocker present exactly when the verdict is inconclusive
 * @param runs how many simulations were made
 */
public record ScenarioResult(
    Scenario scenario,
    Verdict verdict,
    String summary,
    List<Loss> losses,
    List<Risk> risks,
    List<Symptom> symptoms,
    @Nullable Blocker blocker,
    int runs) {
  /** No more are listed. */
  public static final int MAX_LOSSES = 4;

  public ScenarioResult {
    losses = List.copyOf(losses);
    risks = List.copyOf(risks);
    symptoms = List.copyOf(symptoms);
  }
}
