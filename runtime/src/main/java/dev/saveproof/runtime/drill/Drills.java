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
          case UNCAUGHT_FAILURE -> UncaughtFailureDrill.run(tour);
          case HASTY_RETRY -> RetryDrills.haste(tour);
          case LOCKSTEP_RETRY -> RetryDrills.lockstep(tour);
          case ENDLESS_BACKOFF -> RetryDrills.growth(tour);
          case REFUSED_REQUEST -> RefusalDrill.run(tour);
          case UNTAGGED_WRITE -> WriteDrills.lacksUserId(tour);
          case YIELD_IN_TRANSFORM -> WriteDrills.yields(tour);
          case CANCELLED_WRITE -> WriteDrills.cancels(tour);
          case DROPPED_LABELS -> WriteDrills.dropsLabels(tour);
          case WRITE_AFTER_FAILED_LOAD -> LoadDrills.failed(tour);
          case WRITE_DURING_LOAD -> LoadDrills.slow(tour);
          case UNWRITTEN_IN_PLAY -> DepartureDrills.crash(tour);
          case UNWRITTEN_ON_LEAVE -> DepartureDrills.leave(tour);
          case UNWRITTEN_AT_SHUTDOWN -> DepartureDrills.shutdown(tour);
          case UNWRITTEN_BY_CALLBACKS -> DepartureDrills.callbacksAlone(tour);
          case UNWRITTEN_AS_LAST_LEAVER -> DepartureDrills.lastLeaver(tour);
          case BURST -> BurstDrill.run(tour);
          case SHARED_DEFAULTS -> SharedDefaultsDrill.run(tour);
        };
    return tour.stage.world().runaway() == null ? observation : Observation.NOT_REACHED;
  }
}
