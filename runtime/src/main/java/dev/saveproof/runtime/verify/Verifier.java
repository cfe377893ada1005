package dev.saveproof.runtime.verify;

import dev.saveproof.game.Game;
import dev.saveproof.game.Script;
import dev.saveproof.runtime.engine.Place;
import dev.saveproof.runtime.judge.Workers;
import dev.saveproof.runtime.probe.Prober;
import dev.saveproof.runtime.stage.Guide;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a game's scripts on simulated servers, under faults, and says what was lost. */
public final class Verifier {
  private Verifier() {}

  /**
   * Verifies one place. The same game and options give the same result on any number of threads.
   *
   * @throws IllegalArgumentException with a message for the user, if the options name no run or the
   *     progress file cannot be used
   */
  public static Verification verify(Game game, VerifyOptions options, ProgressListener listener) {
    if (options.replay() != null && options.scenarios().size() != 1) {
      throw new IllegalArgumentException("a replay needs exactly one scenario");
    }
    listener.progressed("learning the saves", 0, 0);
    Simulation simulation = probe(game, options);
    return new Verification(simulation.decide(ownScenarios(options), listener), simulation.saves());
  }

  /** The first half of {@link #verify}, for a caller that picks its runs as it goes. */
  public static Simulation probe(Game game, VerifyOptions options) {
    try (Workers workers = new Workers(1)) {
      return new Simulation(
          workers.simulate(
              () -> Prober.probe(new Place(game), options.seed(), guide(game, options))),
          options);
    }
  }

  /** A shard has its turn at the fixed scenarios, and at the mixes of the random one. */
  private static List<Scenario> ownScenarios(VerifyOptions options) {
    List<Scenario> all = options.scenarios();
    return IntStream.range(0, all.size())
        .filter(
            i ->
                all.get(i) == Scenario.RANDOM
                    ? options.shard().index() <= options.runs()
                    : options.shard().owns(i))
        .mapToObj(all::get)
        .toList();
  }

  private static @Nullable Guide guide(Game game, VerifyOptions options) {
    Path file =
        options.progressFile() != null
            ? options.progressFile()
            : game.folder().resolve(VerifyOptions.PROGRESS_FILE);
    Path absolute = file.toAbsolutePath().normalize();
    String name = String.valueOf(file.getFileName());
    for (Script script : game.scripts()) {
      if (script.file().path().equals(absolute)) {
        return new Guide(script.file().bytes(), name);
      }
    }
    try {
      return options.progressFile() == null && !Files.exists(file)
          ? null
          : new Guide(Files.readAllBytes(file), name);
    } catch (IOException unreadable) {
      throw new IllegalArgumentException("cannot read the progress file " + file, unreadable);
    }
  }
}
