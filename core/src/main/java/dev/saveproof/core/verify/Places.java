package dev.saveproof.core.verify;

import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Merges the verdicts of an experience's places. */
final class Places {
  private static final List<Verdict> WORST_FIRST =
      List.of(Verdict.LOSS, Verdict.INCONCLUSIVE, Verdict.HELD, Verdict.NOT_APPLICABLE);

  private Places() {}

  /** The worst verdict wins. A place without player data has no say beside one that has some. */
  static List<ScenarioReport> merge(List<PlaceReport> places) {
    boolean anySave = places.stream().anyMatch(PlaceReport::hasSave);
    Map<Scenario, List<ScenarioReport>> byScenario =
        places.stream()
            .filter(place -> place.hasSave() || !anySave)
            .flatMap(place -> place.scenarios().stream())
            .collect(
                Collectors.groupingBy(ScenarioReport::scenario, TreeMap::new, Collectors.toList()));
    return byScenario.values().stream().map(Places::worstOf).toList();
  }

  private static ScenarioReport worstOf(List<ScenarioReport> reports) {
    ScenarioReport worst =
        reports.stream()
            .min(Comparator.comparing(report -> WORST_FIRST.indexOf(report.verdict())))
            .orElseThrow();
    return new ScenarioReport(
        worst.scenario(),
        worst.verdict(),
        worst.summary(),
        all(reports, ScenarioReport::losses),
        all(reports, ScenarioReport::risks),
        all(reports, ScenarioReport::symptoms),
        worst.blocker(),
        reports.stream().mapToInt(ScenarioReport::runs).sum());
  }

  private static <T> List<T> all(
      List<ScenarioReport> reports, Function<ScenarioReport, List<T>> part) {
    return reports.stream().flatMap(report -> part.apply(report).stream()).distinct().toList();
  }
}
