package dev.saveproof.core.fix;

import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.Drill.Kind;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.SourcePosition;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether the runtime shows that a patch mends a finding. */
final class Proof {
  private static final Experiment FAILED_LOAD =
      new LossExperiment(Scenario.FAILED_LOAD, "on a failed load");
  private static final Experiment SLOW_LOAD =
      new LossExperiment(Scenario.SLOW_LOAD_LEAVE, "when the player left during the load");
  private static final Experiment CRASH = new LossExperiment(Scenario.CRASH, "in a crash");
  private static final Experiment SHUTDOWN = new LossExperiment(Scenario.SHUTDOWN, "at shutdown");
  private static final Experiment LAST_LEAVER =
      new LossExperiment(Scenario.LAST_PLAYER_LEAVES, "when the last player left");

  private static final Kind[] AT_CLOSE = {
    Kind.UNWRITTEN_AT_SHUTDOWN, Kind.UNWRITTEN_AS_LAST_LEAVER, Kind.UNWRITTEN_BY_CALLBACKS
  };

  /** For each rule, the ways to show its fault, the most telling first. */
  static final Map<String, List<Experiment>> EXPERIMENTS =
      Map.ofEntries(
          row("default-on-failed-load", List.of(FAILED_LOAD), Kind.WRITE_AFTER_FAILED_LOAD),
          row("save-before-load", List.of(SLOW_LOAD), Kind.WRITE_DURING_LOAD),
          row("missing-bind-to-close", List.of(SHUTDOWN, LAST_LEAVER), AT_CLOSE),
          row("unawaited-shutdown-flush", List.of(SHUTDOWN, LAST_LEAVER), AT_CLOSE),
          row(
              "serial-shutdown-flush",
              List.of(SHUTDOWN),
              Kind.UNWRITTEN_AT_SHUTDOWN,
              Kind.UNWRITTEN_BY_CALLBACKS),
          row("shutdown-misses-pending-save", List.of(LAST_LEAVER), Kind.UNWRITTEN_AS_LAST_LEAVER),
          row("missing-autosave", List.of(CRASH), Kind.UNWRITTEN_IN_PLAY),
          row("missing-leave-save", List.of(), Kind.UNWRITTEN_ON_LEAVE),
          row("invalid-request", List.of(), Kind.REFUSED_REQUEST),
          row("unprotected-call", List.of(), Kind.UNCAUGHT_FAILURE),
          row("retry-without-backoff", List.of(), Kind.HASTY_RETRY),
          row("retry-without-jitter", List.of(), Kind.LOCKSTEP_RETRY),
          row("uncapped-backoff", List.of(), Kind.ENDLESS_BACKOFF),
          row("yield-in-transform", List.of(), Kind.YIELD_IN_TRANSFORM),
          row("transform-returns-nothing", List.of(), Kind.CANCELLED_WRITE),
          row("transform-drops-metadata", List.of(), Kind.DROPPED_LABELS),
          row("missing-user-ids", List.of(), Kind.UNTAGGED_WRITE),
          row("unstaggered-autosave", List.of(), Kind.BURST),
          row("shared-default-table", List.of(), Kind.SHARED_DEFAULTS));

  private Proof() {}

  private static Map.Entry<String, List<Experiment>> row(
      String rule, List<Experiment> losses, Kind... symptoms) {
    Stream<Experiment> drills =
        Stream.of(symptoms)
            .flatMap(kind -> kind.routes().stream().map(route -> new DrillExperiment(kind, route)));
    return Map.entry(rule, Stream.concat(losses.stream(), drills).toList());
  }

  static boolean isShown(Draft original, Fault fault) {
    Examination place = original.places().get(fault.place());
    return experiments(fault).stream()
        .anyMatch(experiment -> experiment.showIn(place, fault.finding()) != null);
  }

  /** The first experiment that can tell has the say. */
  static Judgement judge(Draft original, Draft patched, Fault fault) {
    Examination place = original.places().get(fault.place());
    Judgement doubt = null;
    for (Experiment experiment : experiments(fault)) {
      Experiment.Repetition repetition = experiment.showIn(place, fault.finding());
      if (repetition != null) {
        Judgement judgement =
            repetition.judge(
                patched.places().get(fault.place()), span -> patched.carriedFrom(original, span));
        if (judgement.status() != FixStatus.UNVERIFIED) {
          return withAssumption(judgement, place.simulation().skippedError());
        }
        doubt = doubt == null ? judgement : doubt;
      }
    }
    return doubt != null ? doubt : notShown(place);
  }

  private static Judgement withAssumption(Judgement judgement, @Nullable SourcePosition error) {
    return error == null
        ? judgement
        : new Judgement(
            judgement.status(),
            "%s, if the game gets past its error at %s:%d"
                .formatted(judgement.reason(), error.file().path().getFileName(), error.line()));
  }

  private static Judgement notShown(Examination place) {
    Blocker blocker = place.result(Scenario.FAILED_LOAD).blocker();
    return Judgement.unverified(
        "no simulated run of the original showed this fault"
            + (blocker == null ? "" : ". `saveproof verify` says: " + blocker.problem()));
  }

  private static List<Experiment> experiments(Fault fault) {
    return EXPERIMENTS.getOrDefault(fault.rule(), List.of());
  }
}
