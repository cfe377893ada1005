package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.Clock;
import java.util.function.Supplier;

/** An allowance that refills continuously, up to one minute's worth. */
final class Bucket {
  private final Clock clock;
  private final Supplier<Double> perMinute;
  private double level;
  private double filledAt;

  Bucket(Clock clock, Supplier<Double> perMinute, double level, double since) {
    this.clock = clock;
    this.perMinute = perMinute;
    this.level = level;
    this.filledAt = since;
  }

  static Bucket full(Clock clock, Supplier<Double> perMinute) {
    return new Bucket(clock, perMinute, perMinute.get(), clock.now());
  }

  double level() {
    double rate = perMinute.get();
    level = Math.max(level, Math.min(rate, level + rate * (clock.now() - filledAt) / 60));
    filledAt = clock.now();
    return level;
  }

  boolean take(double amount) {
    boolean isEnough = level() >= amount;
    if (isEnough) {
      level -= amount;
    }
    return isEnough;
  }
}
