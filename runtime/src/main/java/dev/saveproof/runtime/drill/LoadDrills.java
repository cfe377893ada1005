package dev.saveproof.runtime.drill;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.verify.Observation;
import org.jspecify.annotations.Nullable;

/** The target is a load that does not return in time. Its key must then be left alone. */
final class LoadDrills {
  private static final double SLOW_SECONDS = 6;

  private LoadDrills() {}

  static Observation failed(Tour tour) {
    tour.walk(
        (request, fate) -> {
          if (request.call().reads() && request.server().players().isHere(User.FIRST)) {
            fate.fail();
          }
        });
    Request load = firstLoad(tour, Request.End.FAILED);
    if (load == null) {
      return Observation.NOT_REACHED;
    }
    return isWritten(tour, load, Double.POSITIVE_INFINITY)
        ? Observation.of(1, "the key was written after its load had failed")
        : Observation.of(0, "it is left alone");
  }

  static Observation slow(Tour tour) {
    Stage stage = tour.stage;
    Server server = tour.open();
    stage
        .world()
        .network()
        .add(
            (request, fate) -> {
              if (request.call().reads()
                  && tour.isTarget(request)
                  && server.players().isHere(User.FIRST)) {
                fate.answerAfter(SLOW_SECONDS);
                server.after(1, () -> stage.leave(server, User.FIRST));
              }
            });
    stage.arrive(server, User.FIRST);
    stage.finish();
    Request load = firstLoad(tour, Request.End.SUCCEEDED);
    if (load == null) {
      return Observation.NOT_REACHED;
    }
    return isWritten(tour, load, load.endedAt())
        ? Observation.of(1, "the key was written while its load was under way")
        : Observation.of(0, "it is left alone");
  }

  private static @Nullable Request firstLoad(Tour tour, Request.End end) {
    return tour.targetRequests().stream()
        .filter(request -> request.call().reads() && request.user() != null && request.end() == end)
        .findFirst()
        .orElse(null);
  }

  private static boolean isWritten(Tour tour, Request load, double until) {
    return tour.journal().requests().stream()
        .dropWhile(request -> !request.equals(load))
        .skip(1)
        .anyMatch(
            write ->
                write.wasApplied()
                    && write.address().equals(load.address())
                    && write.begunAt() < until);
  }
}
