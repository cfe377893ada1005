package dev.saveproof.runtime.judge;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.explain.Blockers;
import dev.saveproof.runtime.explain.Symptoms;
import dev.saveproof.runtime.stage.Setup;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.Risk;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.ScenarioResult;
import dev.saveproof.runtime.verify.SourcePosition;
import dev.saveproof.runtime.verify.Symptom;
import dev.saveproof.runtime.verify.Verdict;
import dev.saveproof.runtime.vm.Values;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sums up the reports of one scenario's runs. */
final class Verdicts {

  private Verdicts() {}

  static ScenarioResult of(Scenario scenario, List<Report> reports, String whatHeld) {
    List<Symptom> symptoms =
        Symptoms.worst(
            reports.stream()
                .filter(report -> report.run().flips().isEmpty())
                .flatMap(report -> report.symptoms().stream()));
    List<Loss> losses =
        distinct(
            reports.stream().filter(Report::loses).flatMap(report -> report.losses().stream()));
    if (!losses.isEmpty()) {
      return new ScenarioResult(
          scenario,
          Verdict.LOSS,
          losses.get(0).summary(),
          losses,
          List.of(),
          symptoms,
          null,
          reports.size());
    }
    boolean wasTested =
        reports.stream()
            .anyMatch(
                report ->
                    report.wasTested() && report.doubt() == null && !report.run().restsOnGuess());
    Blocker blocker =
        reports.stream()
            .filter(report -> report.doubt() != null && !report.run().restsOnGuess())
            .map(Report::doubt)
            // A trial that had nothing to go by does not undo the ones that had.
            .filter(doubt -> doubt.kind() != Blocker.Kind.NO_WITNESS || !wasTested)
            .findFirst()
            .orElse(wasTested ? null : Blockers.faultNotReached());
    return blocker == null
        ? new ScenarioResult(
            scenario,
            Verdict.HELD,
            whatHeld,
            List.of(),
            risks(reports),
            symptoms,
            null,
            reports.size())
        : new ScenarioResult(
            scenario,
            Verdict.INCONCLUSIVE,
            blocker.problem(),
            List.of(),
            risks(reports),
            symptoms,
            blocker,
            reports.size());
  }

  static ScenarioResult blocked(Scenario scenario, Blocker blocker, List<Symptom> symptoms) {
    return new ScenarioResult(
        scenario,
        Verdict.INCONCLUSIVE,
        blocker.problem(),
        List.of(),
        List.of(),
        symptoms,
        blocker,
        0);
  }

  /** Says so if the verdict is about a game that was helped to start. */
  static ScenarioResult assuming(ScenarioResult result, Setup setup) {
    String summary = result.summary();
    Blocker obstacle = setup.obstacle();
    if (obstacle != null && result.verdict() == Verdict.HELD) {
      // If the error is real, the game saves nothing.
      return doubted(result, obstacle);
    } else if (obstacle != null && result.verdict() == Verdict.LOSS) {
      SourcePosition at = requireNonNull(obstacle.position());
      summary +=
          " This assumes that the game gets past its error at "
              + at.file().path().getFileName()
              + ":"
              + at.line()
              + ", which otherwise stops the test.";
    }
    if (!setup.orphans().isEmpty()) {
      summary +=
          setup.orphans().stream()
              .map(module -> Values.toText(module.node().name()))
              .collect(
                  Collectors.joining(
                      " and ", " This assumes that a script in the place file starts ", "."));
    }
    return new ScenarioResult(
        result.scenario(),
        result.verdict(),
        summary,
        result.losses(),
        result.risks(),
        result.symptoms(),
        result.blocker(),
        result.runs());
  }

  static ScenarioResult doubted(ScenarioResult held, Blocker blocker) {
    return new ScenarioResult(
        held.scenario(),
        Verdict.INCONCLUSIVE,
        blocker.problem(),
        List.of(),
        held.risks(),
        held.symptoms(),
        blocker,
        held.runs());
  }

  static ScenarioResult notApplicable(Scenario scenario, String reason) {
    return new ScenarioResult(
        scenario, Verdict.NOT_APPLICABLE, reason, List.of(), List.of(), List.of(), null, 0);
  }

  /** The first loss of each kind in each save. */
  private static List<Loss> distinct(Stream<Loss> losses) {
    Set<List<Object>> seen = new HashSet<>();
    return losses
        .filter(loss -> seen.add(List.of(loss.store(), loss.key(), loss.kind())))
        .limit(ScenarioResult.MAX_LOSSES)
        .toList();
  }

  private static List<Risk> risks(List<Report> reports) {
    Map<String, Risk> risks = new LinkedHashMap<>();
    for (Report report : reports) {
      if (!report.losses().isEmpty()) {
        String assumption =
            report.run().flips().stream()
                .map(Variant::assumption)
                .collect(Collectors.joining(", and "));
        risks.putIfAbsent(assumption, new Risk(assumption, report.losses().get(0)));
      }
    }
    return List.copyOf(risks.values());
  }
}
