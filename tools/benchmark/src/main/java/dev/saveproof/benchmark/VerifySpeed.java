package dev.saveproof.benchmark;

import dev.saveproof.runtime.verify.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Times {@code verify} on every scenario but {@code random}. */
final class VerifySpeed {
  private VerifySpeed() {}

  /** Prints the table, and returns whether every game got its verdicts. */
  static boolean run(String launcher, List<Game> games, int runs)
      throws IOException, InterruptedException {
    String scenarios =
        Arrays.stream(Scenario.values())
            .filter(scenario -> scenario != Scenario.RANDOM)
            .map(Scenario::id)
            .collect(Collectors.joining(","));
    Contender verify = Contender.saveproof(launcher, "verify", "--scenario", scenarios);
    System.out.println("| Game | Wall, s | CPU, s | Peak MB |\n|---|--:|--:|--:|");
    List<Measurement> finished = new ArrayList<>();
    for (Game game : games) {
      Measurement result = Stopwatch.repeat(verify, game, runs);
      print(game.name() + (result.finished() ? "" : " (failed)"), result);
      if (result.finished()) {
        finished.add(result);
      }
    }
    if (!finished.isEmpty()) {
      print(
          "**Median of " + finished.size() + " games, and highest peak**",
          Measurement.of(finished));
    }
    return finished.size() == games.size();
  }

  private static void print(String label, Measurement result) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %.1f | %.1f | %.0f |%n",
        label,
        result.wallMillis() / 1000,
        result.cpuMillis() / 1000,
        result.peakMegabytes());
  }
}
