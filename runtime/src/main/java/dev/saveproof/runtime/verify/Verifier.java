package dev.saveproof.runtime.verify;

import dev.saveproof.game.Game;
import java.util.List;

/** Runs a game's scripts on simulated servers, under faults, and says what was lost. */
public final class Verifier {
  private Verifier() {}

  /**
   * Verifies one place. The same game and options give the same result on any number of threads.
   *
   * @throws IllegalArgumentException with a message for the user, if the options name no run or the
   *     progress file cannot be used
   */
  public static Verification verify(Game game, VerifyOptions options, ProgressListener listener) {
    Blocker blocker =
        new Blocker(
            Blocker.Kind.FAULT_NOT_REACHED,
            "This build has no simulated engine.",
            "Use a later build.",
            null);
    List<ScenarioResult> results =
        options.scenarios().stream()
            .map(
                scenario ->
                    new ScenarioResult(
                        scenario,
                        Verdict.INCONCLUSIVE,
                        blocker.problem(),
                        List.of(),
                        List.of(),
                        List.of(),
                        blocker,
                        0))
            .toList();
    return new Verification(options.seed(), results, List.of());
  }
}
