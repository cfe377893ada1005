package dev.saveproof.runtime.drill;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.verify.Observation;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A crowd plays until the target's timer has come round, and its writes are counted. */
final class BurstDrill {
  private static final int PLAYERS = 20;
  private static final int WINDOW_SECONDS = 3;
  private static final double BETWEEN_STEPS = 47;

  private BurstDrill() {}

  /** The severity is the number of other players who are written at about the same time as one. */
  static Observation run(Tour tour) {
    Stage stage = tour.stage;
    Server server = tour.open();
    stage.fill(server, PLAYERS);
    double since = stage.now();
    boolean hasComeRound = false;
    for (int stepsLeft = 2;
        stepsLeft > 0 && stage.now() < since + Tour.LONGEST_STAY && stage.world().runaway() == null;
        stepsLeft -= hasComeRound ? 1 : 0) {
      stage.progress(server);
      // What is written at once is saved on change.
      double settledAt = stage.now() + 1;
      stage.await(BETWEEN_STEPS);
      hasComeRound |= !writesSince(tour, settledAt).isEmpty();
    }
    List<Request> writes = tour.closest(writesSince(tour, since));
    if (!hasComeRound) {
      return Observation.NOT_REACHED;
    }
    int players = peak(writes, WINDOW_SECONDS, Request::user);
    int rate = peak(writes, 1, write -> write);
    return Observation.of(
        players - 1,
        String.format(
            Locale.ROOT,
            "autosave peaks at %d %s a second (%d of %d players in %d s)",
            rate,
            rate == 1 ? "write" : "writes",
            players,
            PLAYERS,
            WINDOW_SECONDS));
  }

  private static List<Request> writesSince(Tour tour, double time) {
    return tour.targetRequests().stream()
        .filter(
            request ->
                request.call().writes() && request.user() != null && request.begunAt() >= time)
        .toList();
  }

  private static int peak(
      List<Request> writes, double seconds, Function<Request, @Nullable Object> counted) {
    long peak = 0;
    for (int i = 0; i < writes.size(); i++) {
      double end = writes.get(i).begunAt() + seconds;
      peak =
          Math.max(
              peak,
              writes.subList(i, writes.size()).stream()
                  .takeWhile(write -> write.begunAt() < end)
                  .map(counted)
                  .distinct()
                  .count());
    }
    return (int) peak;
  }
}
