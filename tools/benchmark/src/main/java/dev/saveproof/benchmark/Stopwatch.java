package dev.saveproof.benchmark;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs processes under GNU time, which alone knows their peak memory. */
final class Stopwatch {
  private Stopwatch() {}

  /**
   * Runs the contenders in turn, so that a slow moment of the machine falls on all alike. A first
   * round fills the file cache and is not counted.
   */
  static Map<String, Measurement> race(List<Contender> contenders, Game game, int rounds)
      throws IOException, InterruptedException {
    Map<String, List<Measurement>> runs = new HashMap<>();
    for (int round = 0; round <= rounds; round++) {
      for (Contender contender : contenders) {
        Measurement run = measure(contender, game);
        if (round > 0) {
          runs.computeIfAbsent(contender.name(), name -> new ArrayList<>()).add(run);
        }
      }
    }
    Map<String, Measurement> results = new HashMap<>();
    runs.forEach((name, own) -> results.put(name, Measurement.of(own)));
    return results;
  }

  static Measurement repeat(Contender contender, Game game, int runs)
      throws IOException, InterruptedException {
    List<Measurement> results = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      results.add(measure(contender, game));
    }
    return Measurement.of(results);
  }

  static Measurement measure(Contender contender, Game game)
      throws IOException, InterruptedException {
    Path usage = Files.createTempFile("saveproof-benchmark", ".txt");
    try {
      List<String> command =
          new ArrayList<>(List.of("time", "-q", "-f", "%U %S %M", "-o", usage.toString()));
      command.addAll(contender.command().apply(game.folder().toString()));
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .directory(contender.workingFolder().toFile())
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.DISCARD);
      Process process = builder.start();
      long start = System.nanoTime();
      int status = process.waitFor();
      double wallMillis = (System.nanoTime() - start) / 1e6;
      String[] fields = Files.readString(usage).strip().split(" ", -1);
      if (fields.length != 3 || status == 126 || status == 127) {
        throw new IOException("cannot run " + String.join(" ", command));
      }
      return new Measurement(
          wallMillis,
          1000 * (Double.parseDouble(fields[0]) + Double.parseDouble(fields[1])),
          Double.parseDouble(fields[2]) / 1024,
          contender.finished().contains(status));
    } finally {
      Files.delete(usage);
    }
  }
}
