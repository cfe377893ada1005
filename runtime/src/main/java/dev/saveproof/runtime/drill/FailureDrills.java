package dev.saveproof.runtime.drill;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Scheduler;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.explain.Troubles;
import dev.saveproof.runtime.verify.Observation;
import dev.saveproof.runtime.vm.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The target's requests all fail. */
final class FailureDrills {
  private static final int PAUSES_COMPARED = 3;

  /** A request that comes later than this is the next save, not a retry. */
  private static final double LONGEST_PAUSE = 20;

  private static final double NO_PAUSE = 3 * Scheduler.FRAME;

  private FailureDrills() {}

  static Observation uncaught(Tour tour) {
    // A read that the cache answers cannot fail.
    tour.stage.world().network().bypassCache();
    List<Request> failed = failures(tour);
    if (failed.isEmpty()) {
      return Observation.NOT_REACHED;
    }
    boolean endsThread =
        tour.journal().entries().stream()
            .anyMatch(
                entry ->
                    entry.topic() == Journal.Topic.UNCAUGHT_REQUEST_ERROR
                        && tour.closeness(entry.stack()) > 0);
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

  static Observation retrySpacing(Tour tour) {
    List<Double> pauses = pauses(failures(tour));
    if (pauses.isEmpty()) {
      return Observation.NOT_REACHED;
    }
    double longest = Collections.max(pauses);
    boolean backsOff = longest > NO_PAUSE + (pauses.size() == 1 ? 0 : pauses.get(0));
    String seconds =
        pauses.stream()
            .map(pause -> String.format(Locale.ROOT, "%.1f", pause))
            .collect(Collectors.joining(", "));
    return Observation.of(backsOff ? 0 : 1, "retries came after " + seconds + " s");
  }

  /** The pauses between the first tries of the first request that was repeated. */
  private static List<Double> pauses(List<Request> failed) {
    Map<List<Object>, List<Request>> tries = new LinkedHashMap<>();
    for (Request request : failed) {
      Location entry = request.stack().get(request.stack().size() - 1);
      tries
          .computeIfAbsent(
              List.of(request.address(), request.call(), entry), unused -> new ArrayList<>())
          .add(request);
    }
    for (List<Request> own : tries.values()) {
      List<Double> pauses =
          IntStream.range(1, own.size())
              .mapToObj(i -> own.get(i).begunAt() - own.get(i - 1).endedAt())
              .takeWhile(pause -> pause >= 0 && pause < LONGEST_PAUSE)
              .limit(PAUSES_COMPARED)
              .toList();
      if (!pauses.isEmpty()) {
        return pauses;
      }
    }
    return List.of();
  }

  private static List<Request> failures(Tour tour) {
    tour.walk((request, fate) -> fate.fail());
    return tour.targetRequests().stream()
        .filter(request -> request.end() == Request.End.FAILED)
        .toList();
  }
}
