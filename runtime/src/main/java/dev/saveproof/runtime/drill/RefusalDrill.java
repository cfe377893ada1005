package dev.saveproof.runtime.drill;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.verify.Observation;

/**
 * Whether the target's call of a store is refused at sight, even where a {@code pcall} hides that.
 */
final class RefusalDrill {
  private RefusalDrill() {}

  static Observation run(Tour tour) {
    tour.walk();
    if (tour.journal().entries().stream()
        .anyMatch(
            entry ->
                entry.topic() == Journal.Topic.INVALID_REQUEST
                    && tour.closeness(entry.stack()) > 0)) {
      return Observation.of(1, "the request was refused");
    }
    return tour.targetRequests().stream()
            .anyMatch(request -> request.end() == Request.End.SUCCEEDED)
        ? Observation.of(0, "it succeeds")
        : Observation.NOT_REACHED;
  }
}
