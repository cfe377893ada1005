package dev.saveproof.runtime.engine;

import dev.saveproof.runtime.vm.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Slows down loops that run many times a second and make no requests, as a busy server would.
 * Animation and AI loops are most of a game's work and none of its saving.
 */
final class Pacing {
  /** Waits of this many seconds are never stretched, and none is stretched beyond it. */
  private static final double LONGEST_WAIT = 1;

  /** What resuming a thread costs, however little it does. */
  static final long STEPS_PER_TURN = 20;

  private static final double STEPS_PER_SECOND = 400;
  private static final double FREE_SECONDS = 200;
  private static final int REPEATING = 3;

  /** The work done by all the threads that wait at one line. */
  static final class Pace {
    private double paidUntil = -FREE_SECONDS;
    private int wakes;

    void countWake() {
      wakes = Math.min(wakes + 1, REPEATING);
    }

    void spend(long steps, double now) {
      double cost = (steps + STEPS_PER_TURN) / STEPS_PER_SECOND;
      paidUntil = Math.min(Math.max(paidUntil, now - FREE_SECONDS) + cost, now + 10 * LONGEST_WAIT);
    }

    double stretch(double seconds, double now) {
      return Math.max(seconds, Math.min(paidUntil - now, LONGEST_WAIT));
    }
  }

  private final Map<@Nullable Location, Pace> paces = new LinkedHashMap<>();

  List<Location> repeating() {
    List<Location> lines = new ArrayList<>();
    paces.forEach(
        (line, pace) -> {
          if (line != null && pace.wakes == REPEATING) {
            lines.add(line);
          }
        });
    return lines;
  }

  Pace at(@Nullable Location line) {
    return paces.computeIfAbsent(line, unused -> new Pace());
  }
}
