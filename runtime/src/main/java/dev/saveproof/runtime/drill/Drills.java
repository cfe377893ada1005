package dev.saveproof.runtime.drill;

import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.verify.Drill;
import dev.saveproof.runtime.verify.Observation;

/** Runs a drill of any kind. */
public final class Drills {
  private Drills() {}

  public static Observation run(Drill drill, Findings findings) {
    Tour tour = new Tour(drill, findings);
    Observation observation =
        switch (drill.kind()) {
          case UNCAUGHT_FAILURE -> FailureDrills.uncaught(tour);
          case HASTY_RETRY -> FailureDrills.retrySpacing(tour);
          case YIELD_IN_TRANSFORM -> TransformDrills.yields(tour);
          case CANCELLED_WRITE -> TransformDrills.cancels(tour);
          case DROPPED_LABELS -> TransformDrills.dropsLabels(tour);
          case WRITE_AFTER_FAILED_LOAD -> LoadDrills.failed(tour);
          case WRITE_DURING_LOAD -> LoadDrills.slow(tour);
          case UNWRITTEN_ON_LEAVE -> DepartureDrills.leave(tour);
          case UNWRITTEN_AT_SHUTDOWN -> DepartureDrills.shutdown(tour);
          case UNWRITTEN_AS_LAST_LEAVER -> DepartureDrills.lastLeaver(tour);
          case BURST -> BurstDrill.run(tour);
          case SHARED_DEFAULTS -> SharedDefaultsDrill.run(tour);
        };
    return tour.stage.world().runaway() == null ? observation : Observation.NOT_REACHED;
  }
}
