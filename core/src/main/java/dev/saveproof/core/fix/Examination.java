package dev.saveproof.core.fix;

import static java.util.Objects.requireNonNull;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.check.BaselineChoice;
import dev.saveproof.core.check.CheckOptions;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Checker;
import dev.saveproof.core.check.FailOn;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.verify.KnownSave;
import dev.saveproof.fixes.Fixes;
import dev.saveproof.game.Game;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Workspace;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.runtime.verify.Drill;
import dev.saveproof.runtime.verify.Observation;
import dev.saveproof.runtime.verify.ProgressListener;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.ScenarioResult;
import dev.saveproof.runtime.verify.Simulation;
import dev.saveproof.runtime.verify.Verifier;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.lang.ref.SoftReference;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the two engines say of one place in one draft. Each question is answered once, when asked.
 */
final class Examination {
  private static final Checker CHECKER =
      new Checker(
          RuleCatalogue.all().stream()
              .filter(rule -> rule.level() == Level.ERROR || Fixes.rules().contains(rule.id()))
              .toList(),
          new CheckOptions(Level.NOTE, FailOn.NEVER, BaselineChoice.NONE));

  private final Workspace workspace;
  private final Game game;
  private final ProgressListener listener;
  private final Map<Scenario, ScenarioResult> results = new EnumMap<>(Scenario.class);
  private final Map<Drill, Observation> observations = new HashMap<>();

  /** Every draft has one, and most are never asked again. */
  private SoftReference<@Nullable Analysis> analysis = new SoftReference<>(null);

  private @Nullable CheckResult check;
  private @Nullable Simulation simulation;

  Examination(Workspace workspace, Game game, ProgressListener listener) {
    this.workspace = workspace;
    this.game = game;
    this.listener = listener;
  }

  boolean has(SourceFile file) {
    return game.reportsOn(file)
        && game.scripts().stream().anyMatch(script -> script.file().equals(file));
  }

  Analysis analysis() {
    Analysis kept = analysis.get();
    if (kept == null) {
      kept = new Analysis(game);
      analysis = new SoftReference<>(kept);
    }
    return kept;
  }

  /** By the rules that have a fix or can find an error, without what the user has silenced. */
  CheckResult check() {
    if (check == null) {
      listener.progressed("checking", 0, 0);
      check = CHECKER.check(workspace, analysis());
    }
    return check;
  }

  Simulation simulation() {
    if (simulation == null) {
      listener.progressed("learning the saves", 0, 0);
      try {
        simulation = Verifier.probe(game, VerifyOptions.defaults());
      } catch (IllegalArgumentException badProgressFile) {
        throw new SaveproofException(String.valueOf(badProgressFile.getMessage()), badProgressFile);
      }
    }
    return simulation;
  }

  /** Whether the simulation watches every player save that the analyzer knows of. */
  boolean witnessesEverySave() {
    return KnownSave.areWitnessed(analysis(), simulation().saves());
  }

  /** Asking for several at once lets them share the cores. */
  List<ScenarioResult> results(List<Scenario> scenarios) {
    List<Scenario> missing =
        scenarios.stream().filter(scenario -> !results.containsKey(scenario)).toList();
    if (!missing.isEmpty()) {
      simulation()
          .decide(missing, listener)
          .forEach(result -> results.put(result.scenario(), result));
    }
    return scenarios.stream().map(scenario -> requireNonNull(results.get(scenario))).toList();
  }

  ScenarioResult result(Scenario scenario) {
    return results(List.of(scenario)).get(0);
  }

  Observation observe(Drill drill) {
    return observations.computeIfAbsent(drill, simulation()::run);
  }
}
