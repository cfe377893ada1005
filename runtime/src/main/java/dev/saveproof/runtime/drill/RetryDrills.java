package dev.saveproof.runtime.drill;

import dev.saveproof.runtime.engine.Scheduler;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.verify.Observation;
import dev.saveproof.runtime.vm.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The target's requests all fail, and the pauses between the tries are measured. */
final class RetryDrills {
  private static final int PAUSES_COMPARED = 3;

  /** Among the first few, a request that comes later than this is the next save, not a retry. */
  private static final double LONGEST_EARLY_PAUSE = 20;

  private static final double NO_PAUSE = 3 * Scheduler.FRAME;
  private static final double MINUTE = 60;

  /** A pause that is longer than the last by more than this factor ends a series of tries. */
  private static final double STEEPEST_GROWTH = 3.5;

  private RetryDrills() {}

  static Observation haste(Tour tour) {
    List<Double> pauses = firstPauses(tour);
    if (pauses.isEmpty()) {
      return Observation.NOT_REACHED;
    }
    boolean backsOff =
        Collections.max(pauses) > NO_PAUSE + (pauses.size() == 1 ? 0 : pauses.get(0));
    return Observation.of(backsOff ? 0 : 1, "retries came after " + seconds(pauses));
  }

  static Observation lockstep(Tour tour) {
    List<Double> here = firstPauses(tour);
    List<Double> there = firstPauses(tour.byOtherChance());
    if (here.isEmpty() || here.size() != there.size()) {
      return Observation.NOT_REACHED;
    }
    return IntStream.range(0, here.size())
            .allMatch(i -> Math.abs(here.get(i) - there.get(i)) < NO_PAUSE / 2)
        ? Observation.of(1, "two servers both retried after " + seconds(here))
        : Observation.of(0, "one waits " + seconds(here) + " and the other " + seconds(there));
  }

  static Observation growth(Tour tour) {
    double longest = 0;
    for (List<Double> pauses : pausesOfEachRequest(tour, Tour.LONGEST_STAY)) {
      for (int i = 1;
          i < pauses.size()
              && pauses.get(i) <= STEEPEST_GROWTH * pauses.get(i - 1) + 1
              && pauses.get(0) < LONGEST_EARLY_PAUSE;
          i++) {
        longest = Math.max(longest, pauses.get(i));
      }
    }
    return longest == 0
        ? Observation.NOT_REACHED
        : Observation.of(
            longest > MINUTE + 1 ? 1 : 0, "the longest pause was " + seconds(List.of(longest)));
  }

  /** Those of the first request that was repeated. */
  private static List<Double> firstPauses(Tour tour) {
    return pausesOfEachRequest(tour, Tour.A_FEW_TRIES).stream()
        .map(
            pauses ->
                pauses.stream()
                    .takeWhile(pause -> pause >= 0 && pause < LONGEST_EARLY_PAUSE)
                    .limit(PAUSES_COMPARED)
                    .toList())
        .filter(pauses -> !pauses.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static List<List<Double>> pausesOfEachRequest(Tour tour, double patience) {
    Map<List<Object>, List<Request>> tries = new LinkedHashMap<>();
    for (Request request : tour.failures(patience)) {
      Location entry = request.stack().get(request.stack().size() - 1);
      tries
          .computeIfAbsent(
              List.of(request.address(), request.call(), entry), unused -> new ArrayList<>())
          .add(request);
    }
    return tries.values().stream()
        .map(
            own ->
                IntStream.range(1, own.size())
                    .mapToObj(i -> own.get(i).begunAt() - own.get(i - 1).endedAt())
                    .toList())
        .toList();
  }

  private static String seconds(List<Double> pauses) {
    return pauses.stream()
        .map(pause -> String.format(Locale.ROOT, "%.1f", pause))
        .collect(Collectors.joining(", ", "", " s"));
  }
}
