package dev.saveproof.core.verify;

import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.support.Spelling;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.Shard;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the options that people type in the same way on a command line and in a build. */
public final class VerifyChoices {
  private static final int MAX_RUNS = 1_000_000;

  private VerifyChoices() {}

  /**
   * The default options, narrowed.
   *
   * @param scenarios names, or lists of them with commas between; none means all
   * @param shard as in "2/4"
   */
  public static VerifyOptions options(List<String> scenarios, long runs, @Nullable String shard) {
    if (runs < 1 || runs > MAX_RUNS) {
      throw new SaveproofException("the number of runs is from 1 to " + MAX_RUNS + ", not " + runs);
    }
    List<Scenario> chosen =
        scenarios.stream()
            .flatMap(names -> Stream.of(names.split(",", -1)))
            .map(name -> scenario(name.strip()))
            .toList();
    VerifyOptions all =
        VerifyOptions.defaults()
            .withRuns((int) runs)
            .withShard(shard == null ? Shard.ALL : shard(shard));
    return chosen.isEmpty() ? all : all.withScenarios(chosen);
  }

  private static Scenario scenario(String name) {
    Scenario scenario = Scenario.withId(name);
    if (scenario == null) {
      List<String> ids = Stream.of(Scenario.values()).map(Scenario::id).toList();
      throw Spelling.unknown("scenario", name, ids, "saveproof verify --help");
    }
    return scenario;
  }

  private static Shard shard(String text) {
    int slash = text.indexOf('/');
    try {
      return new Shard(
          Integer.parseInt(text.substring(0, Math.max(0, slash))),
          Integer.parseInt(text.substring(slash + 1)));
    } catch (IllegalArgumentException e) {
      throw new SaveproofException("a shard is I/N with I from 1 to N, not `" + text + "`", e);
    }
  }
}
