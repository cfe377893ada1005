package dev.saveproof.core.fix;

import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.Drill;
import dev.saveproof.runtime.verify.Scenario;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Whether the runtime shows that a patch mends a finding. */
final class Proof {
  private static final Experiment SHUTDOWN = new LossExperiment(Scenario.SHUTDOWN, "at shutdown");
  private static final Experiment LAST_LEAVER =
      new LossExperiment(Scenario.LAST_PLAYER_LEAVES, "when the last player left");

  /** For each rule, the ways to show its fault, the most telling first. */
  static final Map<String, List<Experiment>> EXPERIMENTS =
      Map.ofEntries(
          row(
              "default-on-failed-load",
              Drill.Kind.WRITE_AFTER_FAILED_LOAD,
              new LossExperiment(Scenario.FAILED_LOAD, "on a failed load")),
          row(
              "save-before-load",
              Drill.Kind.WRITE_DURING_LOAD,
              new LossExperiment(Scenario.SLOW_LOAD_LEAVE, "when the player left during the load")),
          row("missing-bind-to-close", Drill.Kind.UNWRITTEN_AT_SHUTDOWN, SHUTDOWN, LAST_LEAVER),
          row("unawaited-shutdown-flush", Drill.Kind.UNWRITTEN_AT_SHUTDOWN, SHUTDOWN, LAST_LEAVER),
          row("serial-shutdown-flush", Drill.Kind.UNWRITTEN_AT_SHUTDOWN, SHUTDOWN),
          row("shutdown-misses-pending-save", Drill.Kind.UNWRITTEN_AS_LAST_LEAVER, LAST_LEAVER),
          row("missing-leave-save", Drill.Kind.UNWRITTEN_ON_LEAVE),
          Map.entry("missing-autosave", List.of(new LossExperiment(Scenario.CRASH, "in a crash"))),
          row("unprotected-call", Drill.Kind.UNCAUGHT_FAILURE),
          row("retry-without-backoff", Drill.Kind.HASTY_RETRY),
          row("yield-in-transform", Drill.Kind.YIELD_IN_TRANSFORM),
          row("transform-returns-nothing", Drill.Kind.CANCELLED_WRITE),
          row("transform-drops-metadata", Drill.Kind.DROPPED_LABELS),
          row("unstaggered-autosave", Drill.Kind.BURST),
          row("shared-default-table", Drill.Kind.SHARED_DEFAULTS));

  private Proof() {}

  private static Map.Entry<String, List<Experiment>> row(
      String rule, Drill.Kind symptom, Experiment... losses) {
    Stream<Experiment> drills =
        symptom.routes().stream().map(route -> new DrillExperiment(symptom, route));
    return Map.entry(rule, Stream.concat(Stream.of(losses), drills).toList());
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
          return judgement;
        }
        doubt = doubt == null ? judgement : doubt;
      }
    }
    return doubt != null ? doubt : notShown(place);
  }

  private static Judgement notShown(Examination place) {
    Blocker blocker = place.result(Scenario.FAILED_LOAD).blocker();
    return Judgement.unverified(
        "no simulated run of the original showed this fault"
            + (blocker == null ? "" : ". " + blocker.problem() + " " + blocker.advice()));
  }

  private static List<Experiment> experiments(Fault fault) {
    return EXPERIMENTS.getOrDefault(fault.rule(), List.of());
  }
}
