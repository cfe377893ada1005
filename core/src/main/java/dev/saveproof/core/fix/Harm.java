package dev.saveproof.core.fix;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.core.check.Remark;
import dev.saveproof.fixes.Fixes;
import dev.saveproof.runtime.verify.ObservedSave;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.ScenarioResult;
import dev.saveproof.runtime.verify.Verdict;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One way in which a patch could make a place worse. */
interface Harm {
  /** Why the patched place is worse in this way, if it is. */
  @Nullable String in(Examination before, Examination after);

  /**
   * What {@code check} can tell, which is cheap enough to ask after every patch.
   *
   * @param mendsError if so, a new warning may have been hidden by that error, unless it is about
   *     the autosave
   */
  static @Nullable String toCheck(Examination before, Examination after, boolean mendsError) {
    for (Diagnostic finding : after.check().diagnostics()) {
      boolean isTolerated =
          mendsError
              && finding.rule().level() == Level.WARNING
              && !Set.of("missing-autosave", "unstaggered-autosave").contains(finding.rule().id());
      if (!isTolerated
          && isMoreCommon(finding, before.check().diagnostics(), after.check().diagnostics())) {
        return "check finds a new " + finding.rule().id() + " in the patched game";
      }
    }
    for (OpenQuestion question : after.check().undecided()) {
      if (Fixes.rules().contains(question.rule().id())
          && isMoreCommon(question, before.check().undecided(), after.check().undecided())) {
        return "check cannot decide "
            + question.rule().id()
            + " in the patched game: "
            + question.message();
      }
    }
    return null;
  }

  private static boolean isMoreCommon(
      Remark remark, List<? extends Remark> before, List<? extends Remark> after) {
    Predicate<Remark> isAlike = other -> other.rule().id().equals(remark.rule().id());
    // Advice on a write that a patch adds is no harm.
    return remark.level() != Level.NOTE
        && after.stream().filter(isAlike).count() > before.stream().filter(isAlike).count();
  }

  /** What calm visits can tell. */
  static @Nullable String toSaving(Examination before, Examination after) {
    Set<String> known = before.simulation().troubles();
    for (String trouble : after.simulation().troubles()) {
      if (!known.contains(trouble)) {
        return "the patched game has new trouble when nothing goes wrong: " + trouble;
      }
    }
    List<ObservedSave> saves = after.simulation().saves();
    for (ObservedSave save : before.simulation().saves()) {
      if (saves.stream().noneMatch(patched -> isAsGood(patched, save))) {
        return "the patched game no longer saves all that it did in \"" + save.store() + "\"";
      }
    }
    return before.witnessesEverySave() && !after.witnessesEverySave()
        ? "the patched game has a save that no visit stores"
        : null;
  }

  private static boolean isAsGood(ObservedSave patched, ObservedSave original) {
    return patched.store().equals(original.store())
        && patched.key().equals(original.key())
        && patched.isOrdered() == original.isOrdered()
        && (original.writes().isEmpty() || !patched.writes().isEmpty())
        && patched.witnesses().containsAll(original.witnesses())
        && patched.progressed().containsAll(original.progressed());
  }

  /** The scenarios in which a place has something to lose. Runs them on both drafts. */
  static List<Harm> toScenarios(Examination before, Examination after) {
    // Where the original loses, a patch can still wipe another save, or remove what is tested.
    Set<Scenario> always =
        EnumSet.of(
            Scenario.FAILED_LOAD,
            Scenario.RECEIPT_CRASH,
            Scenario.RECEIPT_REDELIVERY,
            Scenario.OLD_SERVER);
    List<Scenario> atStake =
        before.results(List.of(Scenario.values())).stream()
            .filter(
                result ->
                    result.verdict() == Verdict.HELD
                        || (result.verdict() == Verdict.LOSS && always.contains(result.scenario())))
            .map(ScenarioResult::scenario)
            .toList();
    after.results(atStake);
    return atStake.stream()
        .<Harm>map(
            scenario -> (one, other) -> compare(one.result(scenario), other.result(scenario)))
        .toList();
  }

  private static @Nullable String compare(ScenarioResult before, ScenarioResult after) {
    String name = before.scenario().id();
    if (before.verdict() == Verdict.HELD) {
      return after.verdict() == Verdict.HELD
          ? null
          : name + " held before, and does not in the patched game. " + after.summary();
    } else if (after.verdict() == Verdict.NOT_APPLICABLE) {
      return name + " no longer applies to the patched game. " + after.summary();
    }
    return after.losses().stream()
        .filter(
            loss ->
                before.scenario() == Scenario.FAILED_LOAD
                    && before.losses().size() < ScenarioResult.MAX_LOSSES)
        .filter(
            loss -> before.losses().stream().noneMatch(old -> LossExperiment.isSameSave(old, loss)))
        .map(loss -> name + " loses another save in the patched game. " + loss.summary())
        .findFirst()
        .orElse(null);
  }
}
