package dev.saveproof.core.verify;

import static dev.saveproof.core.Fixtures.span;
import static dev.saveproof.core.verify.SampleRun.lost;
import static dev.saveproof.core.verify.SampleRun.plain;
import static dev.saveproof.runtime.verify.Verdict.HELD;
import static dev.saveproof.runtime.verify.Verdict.INCONCLUSIVE;
import static dev.saveproof.runtime.verify.Verdict.LOSS;
import static dev.saveproof.runtime.verify.Verdict.NOT_APPLICABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.Symptom;
import dev.saveproof.runtime.verify.TimelineEvent;
import dev.saveproof.runtime.verify.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrossCheckTest {
  private final SampleRun run = new SampleRun();

  @ParameterizedTest
  @CsvSource({
    "Coins, coins:GetAsync, true",
    "     , coins:GetAsync, true",
    "Pets,  pets:GetAsync,  false",
    "     , pets:GetAsync,  false",
    "Gems,  coins:GetAsync, false"
  })
  void noScenarioVouchesForASaveThatWasNotWatched(String store, String load, boolean watched) {
    PlaceReport place =
        run.crossCheck(
            List.of(new KnownSave(store, List.of(span(run.file, load)), false)),
            List.of(),
            lost(Scenario.FAILED_LOAD, run.loss(Loss.Kind.OVERWRITTEN, "Gold")),
            plain(Scenario.SHUTDOWN, HELD),
            plain(Scenario.RECEIPT_CRASH, NOT_APPLICABLE));
    assertThat(place.scenarios())
        .extracting(ScenarioReport::verdict)
        .containsExactly(
            LOSS, watched ? HELD : INCONCLUSIVE, watched ? NOT_APPLICABLE : INCONCLUSIVE);
    assertThat(place.scenarios())
        .allMatch(report -> (report.blocker() != null) == (report.verdict() == INCONCLUSIVE));
  }

  @ParameterizedTest
  @CsvSource({
    "default-on-failed-load,   coins:GetAsync, FAILED_LOAD,        OVERWRITTEN, , true",
    "default-on-failed-load,   coins:GetAsync, RANDOM,             OVERWRITTEN, , true",
    "default-on-failed-load,   pets:GetAsync,  FAILED_LOAD,        OVERWRITTEN, , false",
    "default-on-failed-load,   coins:GetAsync, SERVER_HOP,         OVERWRITTEN, , false",
    "missing-bind-to-close,    coins:SetAsync, SHUTDOWN,           UNSAVED,     , true",
    "missing-bind-to-close,    pets:SetAsync,  SHUTDOWN,           UNSAVED,     , false",
    "missing-bind-to-close,    coins:SetAsync, CRASH,              UNSAVED,     , false",
    "unawaited-shutdown-flush, coins:SetAsync, LAST_PLAYER_LEAVES, UNSAVED,     , true",
    "missing-session-lock,     coins:GetAsync, SAME_SERVER_REJOIN, OVERWRITTEN, , true",
    "unprotected-call,         coins:GetAsync, FLAKY_WRITES,       UNSAVED, UNCAUGHT_REQUEST_ERROR, true",
    "unprotected-call,         coins:GetAsync, SHUTDOWN,           UNSAVED,     , false",
    "yield-in-transform,       coins:GetAsync, SHUTDOWN,           UNSAVED, YIELD_IN_TRANSFORM, true",
    "yield-in-transform,       coins:GetAsync, SHUTDOWN,           UNSAVED, THROTTLED, false"
  })
  void linksALossToAFindingOnlyWhenTheyShareACause(
      String rule,
      String code,
      Scenario scenario,
      Loss.Kind kind,
      Symptom.Kind symptom,
      boolean linked) {
    Symptom[] symptoms =
        Stream.ofNullable(symptom)
            .map(s -> new Symptom(s, "", run.line(1), 1))
            .toArray(Symptom[]::new);
    PlaceReport place =
        run.crossCheck(
            List.of(),
            List.of(run.finding(rule, code)),
            lost(scenario, run.loss(kind, "Gold"), symptoms));
    assertThat(place.scenarios().get(0).losses().get(0).causes()).hasSize(linked ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource({
    "UNSAVED,     A:PLAYER A:FAULT A:SERVER,                          missing-retry",
    "UNSAVED,     B:SERVER A:PLAYER A:FAULT,                          missing-retry",
    "UNSAVED,     A:SERVER A:PLAYER A:FAULT,                          missing-bind-to-close",
    "OVERWRITTEN, A:PLAYER A:WRITE B:PLAYER B:WRITE A:FAULT A:WRITE,  missing-session-lock",
    "UNSAVED,     A:PROGRESS A:PLAYER A:READ A:WRITE,                 missing-session-lock",
    "OVERWRITTEN, A:PLAYER A:WRITE B:PLAYER B:FAULT B:WRITE,          "
  })
  void theTimelineOfARandomMixTellsItsCause(Loss.Kind kind, String events, String cause) {
    List<TimelineEvent> timeline =
        Stream.of(events.split(" "))
            .map(event -> event.split(":"))
            .map(e -> new TimelineEvent(0, e[0], TimelineEvent.Kind.valueOf(e[1]), "", run.line(2)))
            .toList();
    PlaceReport place =
        run.crossCheck(
            List.of(),
            Stream.of("missing-retry", "missing-bind-to-close", "missing-session-lock")
                .map(rule -> run.finding(rule, "coins:SetAsync"))
                .toList(),
            lost(Scenario.RANDOM, run.loss(kind, "Gold", timeline)));
    assertThat(place.scenarios().get(0).losses().get(0).causes())
        .map(finding -> finding.rule().id())
        .isEqualTo(Stream.ofNullable(cause).toList());
  }

  @Test
  void everyRuleWithEvidenceIsInTheCatalogue() {
    assertThat(Causes.rules()).hasSameSizeAs(Causes.EVIDENCE.keySet());
  }

  @Test
  void theWorstPlaceWinsUnlessItHasNoPlayerData() {
    assertThat(merged(place(HELD, true), place(LOSS, true), place(INCONCLUSIVE, true)))
        .isEqualTo(LOSS);
    assertThat(merged(place(HELD, true), place(INCONCLUSIVE, true))).isEqualTo(INCONCLUSIVE);
    assertThat(merged(place(NOT_APPLICABLE, true), place(HELD, true))).isEqualTo(HELD);
    assertThat(merged(place(HELD, true), place(INCONCLUSIVE, false))).isEqualTo(HELD);
    assertThat(merged(place(NOT_APPLICABLE, false), place(INCONCLUSIVE, false)))
        .isEqualTo(INCONCLUSIVE);
  }

  private PlaceReport place(Verdict verdict, boolean hasSave) {
    PlaceReport place = run.crossCheck(List.of(), List.of(), plain(Scenario.CRASH, verdict));
    return new PlaceReport("place", hasSave, place.scenarios(), List.of());
  }

  private static Verdict merged(PlaceReport... places) {
    return Places.merge(List.of(places)).get(0).verdict();
  }
}
