package dev.saveproof.benchmark;

import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** What one process, or several runs of it, cost. */
record Measurement(double wallMillis, double cpuMillis, double peakMegabytes, boolean finished) {
  /** The median times and the highest peak. */
  static Measurement of(List<Measurement> runs) {
    return new Measurement(
        median(runs.stream().mapToDouble(Measurement::wallMillis)),
        median(runs.stream().mapToDouble(Measurement::cpuMillis)),
        runs.stream().mapToDouble(Measurement::peakMegabytes).max().orElseThrow(),
        runs.stream().allMatch(Measurement::finished));
  }

  String cell() {
    return String.format(Locale.ROOT, "%.0f, %.0f, %.0f", wallMillis, cpuMillis, peakMegabytes);
  }

  static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
