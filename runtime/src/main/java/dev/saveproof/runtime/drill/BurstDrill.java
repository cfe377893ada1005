package dev.saveproof.runtime.drill;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.verify.Observation;
import dev.saveproof.runtime.vm.Location;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A crowd plays until the target's timer has come round, and its writes are counted. */
final class BurstDrill {
  private static final int PLAYERS = 20;
  private static final int WINDOW_SECONDS = 3;
  private static final double BETWEEN_STEPS = 47;
  private static final double AT_ONCE = 1;
  private static final double DEBOUNCED = 12;

  private BurstDrill() {}

  /** The severity is the number of other players who are written at about the same time as one. */
  static Observation run(Tour tour) {
    Stage stage = tour.stage;
    Server server = tour.openWith(PLAYERS);
    double since = stage.now();
    // One more step after the timer has come round, so that its pass is seen whole.
    boolean hasComeRound = false;
    while (!hasComeRound
        && stage.now() < since + Tour.LONGEST_STAY
        && stage.world().runaway() == null) {
      hasComeRound = !timerWrites(tour, since, DEBOUNCED).isEmpty();
      stage.progress(server);
      stage.await(BETWEEN_STEPS);
    }
    List<Request> writes =
        tour.closest(timerWrites(tour, since, hasComeRound ? DEBOUNCED : AT_ONCE));
    if (writes.isEmpty()) {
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

  /**
   * Leaves out the code that only ever writes within some seconds of a step: it saves on change.
   */
  private static List<Request> timerWrites(Tour tour, double since, double seconds) {
    List<Request> writes =
        tour.targetRequests().stream()
            .filter(
                request ->
                    request.call().writes() && request.user() != null && request.begunAt() >= since)
            .toList();
    Set<List<Location>> timed =
        writes.stream()
            .filter(
                write -> (write.begunAt() - since + AT_ONCE) % BETWEEN_STEPS > seconds + AT_ONCE)
            .map(Request::stack)
            .collect(Collectors.toSet());
    return writes.stream().filter(write -> timed.contains(write.stack())).toList();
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
