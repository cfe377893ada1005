package dev.saveproof.runtime.judge;

import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.scenario.Mix;
import dev.saveproof.runtime.scenario.Products;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.ScenarioResult;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The {@code random} scenario: tries seeded mixes, and shrinks the first that loses. */
final class Search {
  /** Fixed, so that how many mixes are run does not depend on the number of cores. */
  private static final int BATCH = 8;

  /** Most games lose in the first mixes. */
  private static final int FIRST_BATCH = 2;

  private static final int MAX_RISKS_SHRUNK = 2;

  private final VerifyOptions options;
  private final Products products;
  private final Predicate<Variant> mayFlip;
  private final Function<List<Run>, List<Report>> runner;
  private final IntConsumer mixesLeft;
  private final List<Report> reports = new ArrayList<>();
  private int runs;
  private int risks;

  Search(
      VerifyOptions options,
      Products products,
      Predicate<Variant> mayFlip,
      Function<List<Run>, List<Report>> runner,
      IntConsumer mixesLeft) {
    this.mixesLeft = mixesLeft;
    this.products = products;
    this.options = options;
    this.mayFlip = mayFlip;
    this.runner = runner;
  }

  ScenarioResult decide() {
    List<Mix> mixes = options.replay() != null ? List.of(parse(options.replay())) : mixes();
    for (int from = 0, to = FIRST_BATCH;
        from < mixes.size() && reports.stream().noneMatch(Report::loses);
        from = to, to += Math.min(to, BATCH)) {
      List<Mix> batch = mixes.subList(from, Math.min(to, mixes.size()));
      mixesLeft.accept(mixes.size() - from - batch.size());
      List<Report> results = run(batch);
      for (int i = 0; i < batch.size() && reports.stream().noneMatch(Report::loses); i++) {
        weigh(batch.get(i), results.get(i));
      }
    }
    ScenarioResult result =
        Verdicts.of(
            Scenario.RANDOM,
            reports,
            "No progress was lost in "
                + mixes.size()
                + (mixes.size() == 1 ? " random mix" : " random mixes")
                + " of faults.");
    return new ScenarioResult(
        Scenario.RANDOM,
        result.verdict(),
        result.summary(),
        result.losses(),
        result.risks(),
        result.symptoms(),
        result.blocker(),
        runs);
  }

  private List<Mix> mixes() {
    return IntStream.range(0, options.runs())
        .filter(options.shard()::owns)
        .mapToObj(number -> Mix.of(options.seed(), number).keepingFlips(mayFlip))
        .toList();
  }

  private static Mix parse(String id) {
    try {
      return Mix.parse(Run.trialIdOf(id), Run.flipsOf(id));
    } catch (IllegalArgumentException malformed) {
      throw Run.unknown(id);
    }
  }

  /** A mix whose loss or doubt may rest on a guess is also run without its guesses. */
  private void weigh(Mix mix, Report report) {
    if (report.loses()) {
      mixesLeft.accept(0);
      reports.add(shrink(mix, report, Report::loses));
      return;
    }
    boolean isClean = report.losses().isEmpty() && report.doubt() == null;
    if (report.run().restsOnGuess()
        && (!isClean
            || reports.stream()
                .noneMatch(each -> each.wasTested() && !each.run().restsOnGuess()))) {
      Mix plain = mix.keepingFlips(variant -> !variant.isGuess());
      weigh(plain, run(List.of(plain)).get(0));
    }
    if (report.losses().isEmpty()) {
      reports.add(report);
    } else if (reports.stream().noneMatch(Report::loses) && risks++ < MAX_RISKS_SHRUNK) {
      reports.add(shrink(mix, report, each -> !each.losses().isEmpty()));
    }
  }

  private Report shrink(Mix mix, Report report, Predicate<Report> stillLoses) {
    for (Mix simpler : options.replay() == null ? mix.simpler() : List.<Mix>of()) {
      Report next = run(List.of(simpler)).get(0);
      if (stillLoses.test(next)) {
        return shrink(simpler, next, stillLoses);
      }
    }
    return report;
  }

  private List<Report> run(List<Mix> mixes) {
    runs += mixes.size();
    return runner.apply(
        mixes.stream().map(mix -> new Run(mix.trial(products), mix.flips())).toList());
  }
}
