package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.World;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** What lies between the servers and the backend: latency, faults and the shared limits. */
public final class Network {
  /** Trouble that a scenario arranges. */
  public interface Fault {
    void affect(Request request, Fate fate);
  }

  private static final double USUAL_SECONDS = 0.2;
  private static final double KEY_READ_KB_PER_MINUTE = 25 * 1024;
  private static final double KEY_WRITE_KB_PER_MINUTE = 4 * 1024;

  private record Throughput(Address address, boolean isWrite) {}

  private final World world;
  private final SplittableRandom random;
  private final List<Fault> faults = new ArrayList<>();
  private final Map<Budget, Bucket> shared = new EnumMap<>(Budget.class);
  private final Map<Throughput, Bucket> perKey = new HashMap<>();
  private double seconds = USUAL_SECONDS;
  private boolean isCached = true;

  public Network(World world, long seed) {
    this.world = world;
    this.random = new SplittableRandom(seed);
  }

  /** From now on a request takes about this long, give or take a tenth. */
  public void setLatency(double roundTripSeconds) {
    seconds = roundTripSeconds;
  }

  /** From now on every read is a request, as it is when the last one was a while ago. */
  public void bypassCache() {
    isCached = false;
  }

  boolean isCached() {
    return isCached;
  }

  public void add(Fault fault) {
    faults.add(fault);
  }

  /** Ends every fault, and restores the usual latency. */
  public void recover() {
    faults.clear();
    seconds = USUAL_SECONDS;
  }

  Fate fateOf(Request request) {
    double roundTrip = seconds * random.nextDouble(0.9, 1.1);
    Fate fate = new Fate(0.8 * roundTrip, 0.2 * roundTrip);
    faults.forEach(fault -> fault.affect(request, fate));
    return fate;
  }

  /** Takes one request from the budget of the whole experience, if there is any left. */
  boolean admits(Budget budget) {
    return shared
        .computeIfAbsent(
            budget,
            unused -> Bucket.full(world.clock(), () -> budget.perExperience(world.playerCount())))
        .take(1);
  }

  /** Takes a value's size from what a key may carry in a minute, if there is any left. */
  boolean carries(Address address, boolean isWrite, int bytes) {
    double limit = isWrite ? KEY_WRITE_KB_PER_MINUTE : KEY_READ_KB_PER_MINUTE;
    return perKey
        .computeIfAbsent(
            new Throughput(address, isWrite), unused -> Bucket.full(world.clock(), () -> limit))
        .take(Math.ceil(bytes / 1024.0));
  }
}
