package dev.saveproof.benchmark;

import dev.saveproof.runtime.verify.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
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
    Contender verify =
        new Contender(
            "verify",
            Path.of("").toAbsolutePath(),
            game -> List.of(launcher, "verify", game, "--scenario", scenarios),
            Set.of(0, 1, 3));
    // Not counted: it lets the launcher build.
    Stopwatch.measure(verify, games.get(0));
    System.out.println("| Game | Wall, s | CPU, s | Peak MB |\n|---|--:|--:|--:|");
    List<Measurement> finished = new ArrayList<>();
    for (Game game : games) {
      List<Measurement> own = new ArrayList<>();
      for (int run = 0; run < runs; run++) {
        own.add(Stopwatch.measure(verify, game));
      }
      Measurement result = Measurement.of(own);
      print(game.folder().getFileName() + (result.finished() ? "" : " (failed)"), result);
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
