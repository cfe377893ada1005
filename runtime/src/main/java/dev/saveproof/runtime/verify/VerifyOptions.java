package dev.saveproof.runtime.verify;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to run. Start from {@link #defaults}.
 *
 * @param runs how many mixes the {@code random} scenario tries
 * @param shard takes its part of the fixed scenarios, and its part of the random mixes
 * @param threads changes how long it takes, never the result
 * @param progressFile says how to make progress; without it, {@value #PROGRESS_FILE} in the game's
 *     folder does, if it exists
 * @param replay a {@link Replay#run}: only that run of the chosen scenario is made
 */
public record VerifyOptions(
    List<Scenario> scenarios,
    long seed,
    int runs,
    Shard shard,
    int threads,
    @Nullable Path progressFile,
    @Nullable String replay) {
  public static final String PROGRESS_FILE = "saveproof.progress.luau";
  public static final long DEFAULT_SEED = 1;
  public static final int DEFAULT_RUNS = 20;

  public VerifyOptions {
    scenarios = scenarios.stream().distinct().sorted().toList();
    if (runs < 1 || threads < 1) {
      throw new IllegalArgumentException("runs and threads must be at least 1");
    }
  }

  /** Every scenario, on every core. */
  public static VerifyOptions defaults() {
    int cores = Runtime.getRuntime().availableProcessors();
    return new VerifyOptions(
        List.of(Scenario.values()), DEFAULT_SEED, DEFAULT_RUNS, Shard.ALL, cores, null, null);
  }

  public VerifyOptions withScenarios(Collection<Scenario> chosen) {
    return new VerifyOptions(List.copyOf(chosen), seed, runs, shard, threads, progressFile, replay);
  }

  public VerifyOptions withSeed(long chosen) {
    return new VerifyOptions(scenarios, chosen, runs, shard, threads, progressFile, replay);
  }

  public VerifyOptions withRuns(int chosen) {
    return new VerifyOptions(scenarios, seed, chosen, shard, threads, progressFile, replay);
  }

  public VerifyOptions withShard(Shard chosen) {
    return new VerifyOptions(scenarios, seed, runs, chosen, threads, progressFile, replay);
  }

  public VerifyOptions withThreads(int chosen) {
    return new VerifyOptions(scenarios, seed, runs, shard, chosen, progressFile, replay);
  }

  public VerifyOptions withProgressFile(@Nullable Path chosen) {
    return new VerifyOptions(scenarios, seed, runs, shard, threads, chosen, replay);
  }

  public VerifyOptions withReplay(@Nullable String chosen) {
    return new VerifyOptions(scenarios, seed, runs, shard, threads, progressFile, chosen);
  }
}
