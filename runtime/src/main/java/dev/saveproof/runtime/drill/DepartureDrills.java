package dev.saveproof.runtime.drill;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.stage.Ledger;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.verify.Observation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Players make progress and go. The keys that the target reads or writes must be written then. */
final class DepartureDrills {
  private static final int CROWD = 30;
  private static final double SLOW_REQUEST_SECONDS = 1.5;

  private DepartureDrills() {}

  static Observation crash(Tour tour) {
    return depart(
        tour,
        1,
        "in the 6 minutes before a crash",
        server -> tour.stage.await(Ledger.CRASH_WINDOW_SECONDS));
  }

  static Observation leave(Tour tour) {
    return depart(
        tour,
        1,
        "when the player left",
        server -> {
          tour.stage.leave(server, User.FIRST);
          tour.stage.await(SLOW_REQUEST_SECONDS * 6);
        });
  }

  static Observation shutdown(Tour tour) {
    return depart(
        tour, CROWD, "at shutdown", server -> tour.stage.close(server, "DeveloperUpdate"));
  }

  static Observation callbacksAlone(Tour tour) {
    return depart(
        tour,
        CROWD,
        "if " + Variant.NO_LEAVE_ON_CLOSE.assumption(),
        server -> tour.stage.close(server, "DeveloperUpdate"));
  }

  static Observation lastLeaver(Tour tour) {
    return depart(
        tour,
        1,
        "when the last player left",
        server -> {
          tour.stage.leave(server, User.FIRST);
          tour.stage.close(server, "ServerEmpty");
        });
  }

  private static Observation depart(
      Tour tour, int players, String occasion, Consumer<Server> departure) {
    Stage stage = tour.stage;
    Server server = tour.openWith(players);
    stage.world().network().setLatency(SLOW_REQUEST_SECONDS);
    boolean hasProgress = stage.progress(server);
    double since = stage.now();
    stage.await(Stage.LAST_MOMENT);
    departure.accept(server);

    Set<SaveKey> keys = keys(tour);
    List<Request> writes =
        tour.journal().requests().stream()
            .filter(request -> request.call().writes() && request.begunAt() >= since)
            .filter(request -> keys.contains(SaveKey.of(request.address())))
            .toList();
    // Without progress, a game that writes nothing may just know that nothing has changed.
    if (keys.isEmpty() || (writes.isEmpty() && !hasProgress)) {
      return Observation.NOT_REACHED;
    }
    int due = players * keys.size();
    int missing =
        due
            - (int)
                writes.stream()
                    .filter(Request::wasApplied)
                    .map(
                        write ->
                            List.of(
                                requireNonNull(write.user()),
                                requireNonNull(SaveKey.of(write.address()))))
                    .distinct()
                    .count();
    if (missing == 0) {
      return Observation.of(0, due == 1 ? "it is written" : "all are written");
    }
    return Observation.of(
        missing,
        (due == 1 ? "the save was" : missing + " of " + due + " saves were")
            + " not written "
            + occasion);
  }

  private static Set<SaveKey> keys(Tour tour) {
    Set<SaveKey> keys = new HashSet<>();
    tour.findings()
        .evidence()
        .sites()
        .forEach(
            (key, sites) -> {
              if (!sites.writes().isEmpty()
                  && tour.closeness(sites.reads()) + tour.closeness(sites.writes()) > 0) {
                keys.add(key);
              }
            });
    for (Request request : tour.targetRequests()) {
      SaveKey key = SaveKey.of(request.address());
      if (key != null && request.call().writes()) {
        keys.add(key);
      }
    }
    return keys;
  }
}
