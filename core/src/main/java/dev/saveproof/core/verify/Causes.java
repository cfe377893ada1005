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
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Decides whether a finding and a loss have the same cause. Sharing a game is not enough. */
public final class Causes {
  /** For each rule whose fault a scenario can show, what the loss must look like. */
  static final Map<String, Predicate<Pair>> EVIDENCE =
      Map.ofEntries(
          row(
              "default-on-failed-load",
              pair -> pair.is(Loss.Kind.OVERWRITTEN) && pair.followsFailedLoad()),
          row(
              "save-before-load",
              pair -> pair.is(Loss.Kind.OVERWRITTEN) && pair.losesSaveIn(Scenario.SLOW_LOAD_LEAVE)),
          row("missing-bind-to-close", Pair::isUnsavedAtClose),
          row("unawaited-shutdown-flush", Pair::isUnsavedAtClose),
          row("serial-shutdown-flush", pair -> pair.isUnsavedIn(Scenario.SHUTDOWN)),
          row(
              "shutdown-misses-pending-save",
              pair -> pair.isUnsavedIn(Scenario.LAST_PLAYER_LEAVES)),
          row(
              "missing-leave-save",
              pair ->
                  pair.isUnsavedIn(
                      Scenario.LAST_PLAYER_LEAVES,
                      Scenario.SERVER_HOP,
                      Scenario.SAME_SERVER_REJOIN,
                      Scenario.FULL_SERVER)),
          row("missing-autosave", pair -> pair.isUnsavedIn(Scenario.CRASH)),
          row("library-session-not-ended", pair -> pair.is(Loss.Kind.LOCKED_OUT)),
          row(
              "missing-session-lock",
              pair ->
                  pair.losesSaveIn(Scenario.SERVER_HOP, Scenario.SAME_SERVER_REJOIN)
                      || pair.isOverwrittenByFormerServer()
                      || (pair.losesSaveIn(Scenario.RANDOM) && pair.loadOvertakesSave())),
          row(
              "lock-not-checked",
              pair ->
                  pair.is(Loss.Kind.OVERWRITTEN)
                      && pair.losesSaveIn(Scenario.SERVER_HOP, Scenario.RANDOM)),
          row("lock-expires-before-refresh", pair -> pair.losesSaveIn(Scenario.SERVER_HOP)),
          row("lock-not-released", Pair::isLockedOut),
          row(
              "receipt-granted-before-save",
              pair -> pair.is(Loss.Kind.PURCHASE_LOST) && pair.sharesReceipt()),
          row(
              "receipt-not-idempotent",
              pair -> pair.is(Loss.Kind.DUPLICATED) && pair.sharesReceipt()),
          row("missing-newer-save-guard", pair -> pair.losesSaveIn(Scenario.OLD_SERVER)),
          row("budget-exceeded", Pair::isThrottled),
          row("missing-retry", Pair::isUnsavedAfterFailedWrite),
          row(
              "ignored-failure",
              pair -> pair.isUnsavedAfterFailedWrite() && pair.failedAtFinding()),
          row(
              "unordered-retry",
              pair ->
                  pair.is(Loss.Kind.OVERWRITTEN)
                      && pair.losesSaveIn(Scenario.FLAKY_WRITES, Scenario.RANDOM)),
          row(
              "non-idempotent-retry",
              pair ->
                  pair.is(Loss.Kind.DUPLICATED)
                      && pair.losesSaveIn(Scenario.FLAKY_WRITES, Scenario.RANDOM)),
          row("unstaggered-autosave", pair -> pair.losesSaveIn(Scenario.FULL_SERVER)),
          row("save-on-change", Pair::isThrottled),
          row(
              "unprotected-call",
              pair -> pair.shows(Symptom.Kind.UNCAUGHT_REQUEST_ERROR) && pair.failedAtFinding()),
          row(
              "yield-in-transform",
              pair -> pair.shows(Symptom.Kind.YIELD_IN_TRANSFORM) && pair.sharesSave()));

  private Causes() {}

  private static Map.Entry<String, Predicate<Pair>> row(String rule, Predicate<Pair> evidence) {
    return Map.entry(rule, evidence);
  }

  public static boolean explains(
      Diagnostic finding, Loss loss, ScenarioResult result, List<ObservedSave> saves) {
    return EVIDENCE
        .getOrDefault(finding.rule().id(), pair -> false)
        .test(new Pair(finding, loss, result, saves));
  }

  static List<RuleEntry> rules() {
    return RuleCatalogue.all().stream().filter(rule -> EVIDENCE.containsKey(rule.id())).toList();
  }

  static List<Diagnostic> of(
      Loss loss, ScenarioResult result, List<ObservedSave> saves, List<Diagnostic> findings) {
    return findings.stream()
        .filter(finding -> explains(finding, loss, result, saves))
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
      return isUnsavedIn(Scenario.SHUTDOWN, Scenario.LAST_PLAYER_LEAVES)
          || (isUnsavedIn(Scenario.RANDOM) && lastWriteFails(true));
    }

    boolean isUnsavedAfterFailedWrite() {
      return isUnsavedIn(Scenario.FLAKY_WRITES)
          || (isUnsavedIn(Scenario.RANDOM) && lastWriteFails(false));
    }

    /** Whether the write of the loss first fails once its server is closing, or else before. */
    private boolean lastWriteFails(boolean atClose) {
      Set<String> closing = new HashSet<>();
      for (TimelineEvent event : loss.timeline()) {
        if (event.kind() == TimelineEvent.Kind.SERVER) {
          closing.add(event.server());
        } else if (event.kind() == TimelineEvent.Kind.FAULT
            && Objects.equals(event.position(), loss.writtenAt())) {
          return closing.contains(event.server()) == atClose;
        }
      }
      return false;
    }

    /** Whether a read comes between some progress and the write that stores it. */
    boolean loadOvertakesSave() {
      List<TimelineEvent.Kind> race =
          List.of(TimelineEvent.Kind.PROGRESS, TimelineEvent.Kind.READ, TimelineEvent.Kind.WRITE);
      List<TimelineEvent.Kind> kinds =
          loss.timeline().stream().map(TimelineEvent::kind).filter(race::contains).toList();
      return Collections.indexOfSubList(kinds, race) >= 0;
    }

    /** Whether the last write comes from a server that the player has left for another. */
    boolean isOverwrittenByFormerServer() {
      String playersServer = null;
      boolean isFormer = false;
      for (TimelineEvent event : loss.timeline()) {
        if (event.kind() == TimelineEvent.Kind.PLAYER) {
          playersServer = event.server();
        } else if (event.kind() == TimelineEvent.Kind.WRITE) {
          isFormer = playersServer != null && !playersServer.equals(event.server());
        }
      }
      return isFormer && is(Loss.Kind.OVERWRITTEN) && sharesSave();
    }

    boolean isUnsavedIn(Scenario... scenarios) {
      return is(Loss.Kind.UNSAVED) && losesSaveIn(scenarios);
    }

    boolean losesSaveIn(Scenario... scenarios) {
      return Stream.of(scenarios).anyMatch(this::isIn) && sharesSave();
    }

    boolean isLockedOut() {
      return is(Loss.Kind.LOCKED_OUT) && sharesSave();
    }

    boolean isThrottled() {
      return isIn(Scenario.FULL_SERVER) && shows(Symptom.Kind.THROTTLED);
    }

    /** Whether the timeline has a receipt handled in a file of the finding's story. */
    boolean sharesReceipt() {
      return loss.timeline().stream()
          .filter(event -> event.kind() == TimelineEvent.Kind.RECEIPT)
          .flatMap(event -> Stream.ofNullable(event.position()))
          .anyMatch(
              position -> story().stream().anyMatch(span -> span.file().equals(position.file())));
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
