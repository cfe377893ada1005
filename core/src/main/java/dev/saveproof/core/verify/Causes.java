package dev.saveproof.core.verify;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.rules.RuleEntry;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.ObservedSave;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.ScenarioResult;
import dev.saveproof.runtime.verify.Symptom;
import dev.saveproof.runtime.verify.TimelineEvent;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Decides whether a finding and a loss have the same cause. Sharing a game is not enough. */
final class Causes {
  /** For each rule whose fault a scenario can show, what the loss must look like. */
  static final Map<String, Predicate<Pair>> EVIDENCE =
      Map.of(
          "default-on-failed-load",
          pair -> pair.is(Loss.Kind.OVERWRITTEN) && pair.followsFailedLoad(),
          "missing-bind-to-close",
          Pair::isUnsavedAtClose,
          "unawaited-shutdown-flush",
          Pair::isUnsavedAtClose,
          "unstaggered-autosave",
          pair -> pair.isIn(Scenario.FULL_SERVER) && pair.sharesSave(),
          "unprotected-call",
          pair -> pair.shows(Symptom.Kind.UNCAUGHT_REQUEST_ERROR) && pair.failedAtFinding(),
          "yield-in-transform",
          pair -> pair.shows(Symptom.Kind.YIELD_IN_TRANSFORM) && pair.sharesSave());

  private Causes() {}

  static List<RuleEntry> rules() {
    return RuleCatalogue.all().stream().filter(rule -> EVIDENCE.containsKey(rule.id())).toList();
  }

  static List<Diagnostic> of(
      Loss loss, ScenarioResult result, List<ObservedSave> saves, List<Diagnostic> findings) {
    return findings.stream()
        .filter(
            finding ->
                EVIDENCE
                    .getOrDefault(finding.rule().id(), pair -> false)
                    .test(new Pair(finding, loss, result, saves)))
        .sorted()
        .toList();
  }

  /** A finding beside a loss. */
  record Pair(Diagnostic finding, Loss loss, ScenarioResult result, List<ObservedSave> saves) {
    boolean is(Loss.Kind kind) {
      return loss.kind() == kind;
    }

    boolean isIn(Scenario scenario) {
      return result.scenario() == scenario;
    }

    boolean followsFailedLoad() {
      return (isIn(Scenario.FAILED_LOAD) && sharesSave())
          || (isIn(Scenario.RANDOM) && failedAtFinding());
    }

    boolean isUnsavedAtClose() {
      return is(Loss.Kind.UNSAVED)
          && (isIn(Scenario.SHUTDOWN) || isIn(Scenario.LAST_PLAYER_LEAVES))
          && sharesSave();
    }

    /** Whether the finding's story passes through a request for the save that was lost. */
    boolean sharesSave() {
      return saves.stream()
          .anyMatch(save -> save.store().equals(loss.store()) && Lines.touch(story(), save));
    }

    /** Whether the timeline has a request failing at the reported line. */
    boolean failedAtFinding() {
      return loss.timeline().stream()
          .filter(e -> e.kind() == TimelineEvent.Kind.FAULT || e.kind() == TimelineEvent.Kind.ERROR)
          .anyMatch(event -> Lines.touch(List.of(finding.span()), event.position()));
    }

    boolean shows(Symptom.Kind kind) {
      return result.symptoms().stream()
          .anyMatch(symptom -> symptom.kind() == kind && Lines.touch(story(), symptom.position()));
    }

    private List<Span> story() {
      Stream<Span> steps = finding.finding().trace().stream().map(Step::span);
      return Stream.concat(Stream.of(finding.span()), steps).toList();
    }
  }
}
