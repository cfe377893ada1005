package dev.saveproof.runtime.engine;

import dev.saveproof.runtime.vm.Values;
import java.util.HashSet;
import java.util.Set;

/** Fires the signals of {@code RunService}, coarsely, and more coarsely the more they cost. */
public final class Frames {
  private static final double SHORTEST_FRAME = 0.25;
  private static final double LONGEST_FRAME = 2;
  private static final double STEPS_PER_SECOND = 2_000;

  private final Server server;
  private final Set<Signal> driven = new HashSet<>();

  public Frames(Server server) {
    this.server = server;
  }

  static boolean isFrameSignal(String name) {
    return switch (name) {
      case "Heartbeat", "Stepped", "PreSimulation", "PostSimulation", "PreAnimation" -> true;
      default -> false;
    };
  }

  /** Keeps firing a signal for as long as it has handlers. */
  void drive(Signal signal, String name) {
    if (driven.add(signal)) {
      plan(signal, name.equals("Stepped"), Scheduler.FRAME);
    }
  }

  private void plan(Signal signal, boolean withUptime, double interval) {
    server.after(
        interval,
        () -> {
          long before = server.vm().steps();
          signal.fire(withUptime ? Values.of(server.clock(), interval) : Values.of(interval));
          server.scheduler().runDeferred();
          if (signal.hasHandlers()) {
            plan(signal, withUptime, nextInterval(server.vm().steps() - before));
          } else {
            driven.remove(signal);
          }
        });
  }

  private double nextInterval(long steps) {
    return server.isOpen()
        ? Math.min(Math.max(steps / STEPS_PER_SECOND, SHORTEST_FRAME), LONGEST_FRAME)
        : 3 * Scheduler.FRAME;
  }
}
