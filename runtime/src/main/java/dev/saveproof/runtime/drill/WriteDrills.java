package dev.saveproof.runtime.drill;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Backend;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.engine.store.Version;
import dev.saveproof.runtime.verify.Observation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Watches what the target's writes and their transforms do. */
final class WriteDrills {
  private static final Version.Labels SOME_USER =
      new Version.Labels(List.of(User.FIRST.id()), List.of());

  private WriteDrills() {}

  static Observation yields(Tour tour) {
    tour.walk();
    if (tour.hasNoted(Journal.Topic.YIELD_IN_TRANSFORM)) {
      return Observation.of(1, "the transform yielded, so nothing was written");
    }
    return updates(tour).anyMatch(Request::wasApplied)
        ? Observation.of(0, "it writes")
        : Observation.NOT_REACHED;
  }

  static Observation cancels(Tour tour) {
    tour.walk();
    if (updates(tour).anyMatch(Request::wasApplied)) {
      return Observation.of(0, "it writes");
    }
    return updates(tour).anyMatch(request -> request.end() == Request.End.SUCCEEDED)
        ? Observation.of(1, "the transform ran, and nothing was written")
        : Observation.NOT_REACHED;
  }

  static Observation dropsLabels(Tour tour) {
    Backend backend = tour.stage.world().backend();
    Set<Request> atStake = new HashSet<>();
    tour.walk(
        (request, fate) -> {
          Version stored = backend.latest(request.address());
          if (stored != null && stored.value() != null) {
            atStake.add(request);
            if (stored.labels().equals(Version.Labels.NONE)) {
              backend.replace(request.address(), stored.labelled(SOME_USER));
            }
          }
        });
    List<Request> applied =
        updates(tour).filter(Request::wasApplied).filter(atStake::contains).toList();
    if (applied.stream().anyMatch(Request::droppedLabels)) {
      return Observation.of(1, "the write cleared the key's UserIds or metadata");
    }
    return applied.isEmpty() ? Observation.NOT_REACHED : Observation.of(0, "they are kept");
  }

  static Observation lacksUserId(Tour tour) {
    tour.walk();
    List<Request> writes =
        tour.closest(
            tour.targetRequests().stream()
                .filter(write -> write.wasApplied() && write.user() != null)
                .toList());
    if (writes.isEmpty()) {
      return Observation.NOT_REACHED;
    }
    return writes.stream().allMatch(Request::isTagged)
        ? Observation.of(0, "it is tagged")
        : Observation.of(1, "the save was written without its player's UserId");
  }

  /** Where one helper makes every update, only those on the target's own way there. */
  private static Stream<Request> updates(Tour tour) {
    return tour
        .closest(
            tour.targetRequests().stream()
                .filter(request -> request.call() == Request.Call.UPDATE)
                .toList())
        .stream();
  }
}
