package dev.saveproof.runtime.drill;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.explain.Troubles;
import dev.saveproof.runtime.verify.Observation;
import java.util.List;
import java.util.Set;

/** The target's requests all fail. Does that end a thread, or lead to another error? */
final class UncaughtFailureDrill {
  private UncaughtFailureDrill() {}

  static Observation run(Tour tour) {
    // A read that the cache answers cannot fail.
    tour.stage.world().network().bypassCache();
    List<Request> failed = tour.failures(Tour.A_FEW_TRIES);
    if (failed.isEmpty()) {
      return tour.wasRefused() ? refusal(tour) : Observation.NOT_REACHED;
    }
    boolean endsThread = tour.hasNoted(Journal.Topic.UNCAUGHT_REQUEST_ERROR);
    Set<String> errors = Troubles.errors(tour.journal().entries());
    if (!errors.isEmpty()) {
      Tour calm = tour.again();
      calm.stage.world().network().bypassCache();
      calm.walk();
      errors.removeAll(Troubles.errors(calm.journal().entries()));
    }
    Request.Call call = failed.get(0).call();
    String what = call == Request.Call.LIST ? "listing" : call.title();
    return new Observation(
        true,
        endsThread ? 1 : 0,
        endsThread ? "a failed " + what + " ended its thread" : "the failure is caught",
        errors);
  }

  /** A request that is refused throws just as one that fails. */
  private static Observation refusal(Tour tour) {
    return tour.hasNoted(Journal.Topic.ERROR) || tour.hasNoted(Journal.Topic.GAP_ERROR)
        ? Observation.of(1, "a refused request ended its thread")
        : Observation.of(0, "the failure is caught");
  }
}
