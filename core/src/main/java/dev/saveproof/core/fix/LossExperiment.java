package dev.saveproof.core.fix;

import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.verify.Causes;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.ObservedSave;
import dev.saveproof.runtime.verify.Risk;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.ScenarioResult;
import java.util.List;
import java.util.stream.Stream;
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
        return (patched, carry) -> judge(loss, null, patched.result(scenario));
      }
    }
    for (Risk risk : before.risks()) {
      if (Causes.explains(finding, risk.loss(), before, saves)) {
        return (patched, carry) -> judge(risk.loss(), risk.assumption(), patched.result(scenario));
      }
    }
    return null;
  }

  private Judgement judge(Loss shown, @Nullable String assumption, ScenarioResult after) {
    Stream<Loss> risked =
        after.risks().stream().filter(risk -> risk.assumption().equals(assumption)).map(Risk::loss);
    Loss again =
        Stream.concat(after.losses().stream(), risked)
            .filter(loss -> isSameSave(loss, shown))
            .findFirst()
            .orElse(null);
    String condition = assumption == null ? "" : " if " + assumption;
    if (again != null) {
      return Judgement.rejected(
          "the patched game still loses " + what(again) + " " + occasion + condition);
    }
    String before = "lost " + what(shown) + " " + occasion + condition;
    return switch (after.verdict()) {
      case HELD -> Judgement.verified(before, "holds");
      case LOSS ->
          after.losses().size() < ScenarioResult.MAX_LOSSES && assumption == null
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
