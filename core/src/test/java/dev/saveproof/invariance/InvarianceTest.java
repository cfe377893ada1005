package dev.saveproof.invariance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.core.verify.GameVerifier;
import dev.saveproof.core.verify.VerifyRequest;
import dev.saveproof.game.Game;
import dev.saveproof.game.Workspace;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.rules.RuleEntry;
import dev.saveproof.rules.RuleOutcome;
import dev.saveproof.runtime.verify.ProgressListener;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * How a game is spelled changes no finding and no verdict. {@code -Dseed=N} tries other spellings.
 */
class InvarianceTest {
  private static final long SEED = Long.getLong("seed", 1);

  static List<Sample> all() throws IOException {
    List<Sample> samples = new ArrayList<>(Sample.games());
    samples.addAll(Sample.examples());
    return samples;
  }

  /** The example games, and the examples of faults that a simulation can show. */
  static List<Sample> simulated() throws IOException {
    List<Sample> samples = new ArrayList<>(Sample.games());
    Sample.examples().stream()
        .filter(
            example ->
                example
                    .name()
                    .matches(
                        "(default-on-failed-load|lock-not-checked|receipt-granted-before-save)/.*"))
        .forEach(samples::add);
    return samples;
  }

  @ParameterizedTest
  @EnumSource(Rewrite.class)
  void eachRewriteChangesMostGames(Rewrite rewrite) throws IOException {
    List<Sample> samples = all();
    assertThat(samples)
        .filteredOn(sample -> !sample.after(rewrite, new Random(SEED)).equals(sample))
        .hasSizeGreaterThan(samples.size() / 3);
  }

  @ParameterizedTest
  @MethodSource("all")
  void findingsStay(Sample sample) {
    List<String> findings = findings(sample);
    for (Rewrite rewrite : Rewrite.values()) {
      Sample changed = sample.after(rewrite, new Random(SEED + sample.name().hashCode()));
      assertThat(findings(changed))
          .as("%s after %s with seed %d:%n%s", sample, rewrite, SEED, changed.files())
          .containsExactlyInAnyOrderElementsOf(findings);
    }
  }

  @ParameterizedTest
  @MethodSource("simulated")
  void verdictsStay(Sample sample) {
    Random random = new Random(SEED);
    Sample changed = sample;
    for (Rewrite rewrite : Rewrite.values()) {
      changed = changed.after(rewrite, random);
    }
    assertThat(verdicts(changed))
        .as("%s with seed %d:%n%s", sample, SEED, changed.files())
        .isEqualTo(verdicts(sample));
  }

  private static List<String> findings(Sample sample) {
    List<String> said = new ArrayList<>();
    for (Game game : sample.load().games()) {
      Analysis analysis = new Analysis(game);
      for (RuleEntry rule : RuleCatalogue.all()) {
        RuleOutcome outcome = rule.check(analysis);
        outcome
            .findings()
            .forEach(
                finding ->
                    said.add(
                        rule.id() + (finding.level() == null ? "" : " as " + finding.level())));
        outcome.undecided().forEach(question -> said.add(rule.id() + " undecided"));
      }
    }
    return said;
  }

  private static List<String> verdicts(Sample sample) {
    Workspace workspace = sample.load();
    VerifyRequest request = new VerifyRequest(workspace.folder(), null, VerifyOptions.defaults());
    return GameVerifier.verify(workspace, request, ProgressListener.NONE).scenarios().stream()
        .map(report -> report.scenario() + " " + report.verdict())
        .toList();
  }
}
