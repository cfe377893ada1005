package dev.saveproof.core.verify;

import static dev.saveproof.core.Fixtures.rule;
import static dev.saveproof.core.Fixtures.span;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.game.GameLoader;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.ObservedSave;
import dev.saveproof.runtime.verify.Replay;
import dev.saveproof.runtime.verify.Risk;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.ScenarioResult;
import dev.saveproof.runtime.verify.SourcePosition;
import dev.saveproof.runtime.verify.Symptom;
import dev.saveproof.runtime.verify.TimelineEvent;
import dev.saveproof.runtime.verify.Verdict;
import dev.saveproof.runtime.verify.Verification;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.util.List;
import java.util.Map;

/** Made-up results of the runtime, for a game with two saves. */
public final class SampleRun {
  final Workspace workspace =
      GameLoader.inMemory(
          Map.of(
              "my game/Main.server.luau",
              """
              coins:GetAsync(key)
              \tcoins:SetAsync(key, "<b>")
              pets:GetAsync(key)
              pets:SetAsync(key, 1)
              """));
  final SourceFile file = workspace.files().get(0);
  final List<ObservedSave> saves =
      List.of(
          new ObservedSave(
              "Coins",
              "global",
              "{UserId}",
              false,
              List.of(line(1)),
              List.of(line(2)),
              List.of("Gold"),
              List.of("Gold"),
              List.of("Joined")),
          new ObservedSave(
              "Pets",
              "global",
              "{UserId}",
              false,
              List.of(line(3)),
              List.of(line(4)),
              List.of(),
              List.of(),
              List.of("")));

  /** A loss, a risk, a scenario that held and one that was blocked. The game names the field. */
  public VerifyResult result(String field) {
    Symptom throttled = new Symptom(Symptom.Kind.THROTTLED, "3 requests waited", line(2), 3);
    Risk risk =
        new Risk(
            "leave handlers do not run",
            new Loss(
                Loss.Kind.UNSAVED,
                "Gold was not saved.",
                "Coins",
                "1",
                "",
                "5",
                "4",
                List.of(),
                null,
                List.of(),
                new Replay(Scenario.SHUTDOWN, 1, "r-2")));
    Blocker blocker =
        new Blocker(Blocker.Kind.SCRIPT_ERROR, "A script failed.", "Mend it.", line(3));
    PlaceReport place =
        crossCheck(
            List.of(),
            List.of(finding("default-on-failed-load", "coins:GetAsync")),
            lost(Scenario.FAILED_LOAD, loss(Loss.Kind.OVERWRITTEN, field)),
            new ScenarioResult(
                Scenario.SHUTDOWN,
                Verdict.HELD,
                "All saved.",
                List.of(),
                List.of(risk),
                List.of(throttled),
                null,
                2),
            new ScenarioResult(
                Scenario.CRASH,
                Verdict.INCONCLUSIVE,
                blocker.problem(),
                List.of(),
                List.of(),
                List.of(throttled),
                blocker,
                1));
    VerifyRequest request =
        new VerifyRequest(file.path().getParent(), null, VerifyOptions.defaults());
    return new VerifyResult(
        workspace.folder(), request, Places.merge(List.of(place)), List.of(place), List.of());
  }

  PlaceReport crossCheck(
      List<KnownSave> known, List<Diagnostic> findings, ScenarioResult... results) {
    Verification verification = new Verification(List.of(results), saves);
    return new CrossCheck(workspace.games().get(0), verification, known, findings).report();
  }

  Loss loss(Loss.Kind kind, String field) {
    List<TimelineEvent> timeline =
        List.of(
            new TimelineEvent(0, null, TimelineEvent.Kind.PROGRESS, "holds 75066", null),
            new TimelineEvent(1.5, "B", TimelineEvent.Kind.FAULT, "a read fails", line(1)),
            new TimelineEvent(60, "A", TimelineEvent.Kind.LOSS, "stores 0 in " + field, line(2)));
    return loss(kind, field, timeline);
  }

  Loss loss(Loss.Kind kind, String field, List<TimelineEvent> timeline) {
    return new Loss(
        kind,
        field + " went back to 0.",
        "Coins",
        "1",
        field,
        "75066",
        "0",
        List.of("Gems", "Level"),
        line(2),
        timeline,
        new Replay(Scenario.FAILED_LOAD, 1, "r-1"));
  }

  static ScenarioResult lost(Scenario scenario, Loss loss, Symptom... symptoms) {
    return new ScenarioResult(
        scenario,
        Verdict.LOSS,
        loss.summary(),
        List.of(loss),
        List.of(),
        List.of(symptoms),
        null,
        1);
  }

  static ScenarioResult plain(Scenario scenario, Verdict verdict) {
    return new ScenarioResult(scenario, verdict, "Fine.", List.of(), List.of(), List.of(), null, 1);
  }

  Diagnostic finding(String rule, String code) {
    return new Diagnostic(
        rule(rule, Level.ERROR), Finding.at(span(file, code), "m").withHelp("skip saving"));
  }

  SourcePosition line(int line) {
    return new SourcePosition(file, line);
  }
}
