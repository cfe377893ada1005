package dev.saveproof.benchmark;

import dev.saveproof.runtime.verify.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
    Markdown.header(List.of("Game", "Wall, s", "CPU, s", "Peak MB"));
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
    Markdown.row(
        List.of(
            label,
            Markdown.number(result.wallMillis() / 1000, 1),
            Markdown.number(result.cpuMillis() / 1000, 1),
            Markdown.number(result.peakMegabytes(), 0)));
  }
}
