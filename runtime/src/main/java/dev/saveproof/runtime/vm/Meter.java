package dev.saveproof.runtime.vm;

import org.jspecify.annotations.Nullable;

/**
 * Counts steps and memory.
 *
 * <p>Allocations are only added up. When the sum could have passed the limit, a census of the
 * reachable heap tells how much of it is still in use.
 */
final class Meter {
  private static final int BYTES_PER_STEP_SHIFT = 7;

  private final Vm vm;
  private final Limits limits;

  /** The steps left in this turn. The interpreter counts down, and asks only below zero. */
  long fuel;

  private long earlierSteps;
  private long granted;
  private long liveBytes;
  private long newBytes;
  private long censusAt;
  private @Nullable LimitExceeded stop;

  Meter(Vm vm, Limits limits) {
    this.vm = vm;
    this.limits = limits;
    this.censusAt = limits.memoryBytes();
  }

  Limits limits() {
    return limits;
  }

  void startTurn() {
    grant(limits.steps());
    stop = null;
  }

  private void grant(long steps) {
    earlierSteps = steps();
    granted = steps;
    fuel = steps;
  }

  long steps() {
    return earlierSteps + (granted - fuel);
  }

  /** Counts work without stopping, for callers that are not at a safe point. */
  void owe(long steps) {
    fuel -= steps;
  }

  /** Counts steps, and tells whether there were enough. */
  boolean spend(long steps) {
    fuel -= steps;
    return fuel >= 0;
  }

  void charge(long steps) {
    if (!spend(steps) && vm.isRunning()) {
      throw exhausted();
    }
  }

  LimitExceeded exhausted() {
    return halt(
        LimitExceeded.Kind.STEPS,
        "the script ran for more than " + limits.steps() + " steps without yielding");
  }

  void allocate(long bytes) {
    fuel -= bytes >> BYTES_PER_STEP_SHIFT;
    newBytes += bytes;
    if (newBytes > censusAt && vm.isRunning()) {
      newBytes = 0;
      require(bytes);
      newBytes = bytes;
    }
  }

  /** Counts memory that is already in use, or perhaps was all along. */
  void count(long bytes) {
    newBytes += bytes;
    if (newBytes > censusAt && vm.isRunning()) {
      require(0);
    }
  }

  /** Stops the script unless this much more would fit. */
  private void require(long bytes) {
    if (bytes > limits.memoryBytes() || census() + bytes > limits.memoryBytes()) {
      throw halt(
          LimitExceeded.Kind.MEMORY,
          "scripts need more than " + (limits.memoryBytes() >> 20) + " MB of memory");
    }
  }

  long census() {
    liveBytes = new Census(vm).measure();
    fuel -= liveBytes >> BYTES_PER_STEP_SHIFT;
    newBytes = 0;
    planCensus();
    return liveBytes;
  }

  // The floor keeps a nearly full heap from being counted over and over.
  private void planCensus() {
    censusAt = Math.max(limits.memoryBytes() - liveBytes, limits.memoryBytes() / 4);
    if (liveBytes > limits.memoryBytes()) {
      censusAt = limits.memoryBytes() / 64;
    }
  }

  long estimatedBytes() {
    return liveBytes + newBytes;
  }

  /** The first limit of a turn also stops, at their next step, the scripts further out. */
  private LimitExceeded halt(LimitExceeded.Kind kind, String reason) {
    if (stop == null) {
      stop = new LimitExceeded(kind, reason, vm.stack());
      grant(-1);
      vm.host().limitReached(stop);
    }
    return stop;
  }
}
