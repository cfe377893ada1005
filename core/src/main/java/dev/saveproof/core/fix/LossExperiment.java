package dev.saveproof.core.fix;

import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.verify.Causes;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.ObservedSave;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.ScenarioResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scenario loses progress for the finding's reason.
 *
 * @param occasion completes "lost Coins ..."
 */
record LossExperiment(Scenario scenario, String occasion) implements Experiment {
  @Override
  public @Nullable Repetition showIn(Examination original, Diagnostic finding) {
    ScenarioResult before = original.result(scenario);
    List<ObservedSave> saves = original.simulation().saves();
    for (Loss loss : before.losses()) {
      if (Causes.explains(finding, loss, before, saves)) {
        return (patched, carry) -> judge(loss, patched.result(scenario));
      }
    }

    return null;
  }

  private Judgement judge(Loss shown, ScenarioResult after) {
    for (Loss loss : after.losses()) {
      if (isSameSave(loss, shown)) {
        return Judgement.rejected("the patched game still loses " + what(loss) + " " + occasion);
      }
    }
    String before = "lost " + what(shown) + " " + occasion;
    return switch (after.verdict()) {
      case HELD -> Judgement.verified(before, "holds");
      case LOSS ->
          after.losses().size() < ScenarioResult.MAX_LOSSES
              ? Judgement.verified(before, "this save holds")
              : Judgement.unverified(
                  before + ", and the patched game's other losses hide whether it still does");
      case INCONCLUSIVE, NOT_APPLICABLE ->
          Judgement.unverified(
              before + ", but the patched game could not be tested. " + after.summary());
    };
  }

  static boolean isSameSave(Loss one, Loss other) {
    return one.store().equals(other.store()) && one.key().equals(other.key());
  }

  private static String what(Loss loss) {
    return loss.field().isEmpty() ? "the save in \"" + loss.store() + "\"" : loss.field();
  }
}
