package dev.saveproof.runtime.verify;

import dev.saveproof.runtime.drill.Drills;
import dev.saveproof.runtime.explain.ObservedSaves;
import dev.saveproof.runtime.explain.Troubles;
import dev.saveproof.runtime.judge.Judge;
import dev.saveproof.runtime.judge.Workers;
import dev.saveproof.runtime.probe.Findings;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A game that has been probed, so that scenarios and drills can be run on it as they are needed.
 * Each method throws {@link java.util.concurrent.CancellationException} if its thread is
 * interrupted.
 */
public final class Simulation {
  private final Findings findings;
  private final VerifyOptions options;

  Simulation(Findings findings, VerifyOptions options) {
    this.findings = findings;
    this.options = options;
  }

  /** A scenario's result does not depend on which others are run. */
  public List<ScenarioResult> decide(List<Scenario> scenarios, ProgressListener listener) {
    try (Workers workers = new Workers(options.threads())) {
      return new Judge(findings, options, workers, listener).decide(scenarios);
    }
  }

  public Observation run(Drill drill) {
    if (findings.evidence().runaway() != null) {
      return Observation.NOT_REACHED;
    }
    try (Workers workers = new Workers(1)) {
      return workers.simulate(() -> Drills.run(drill, findings));
    }
  }

  /** The error that every run is helped past, since it would keep the game from saving. */
  public @Nullable SourcePosition skippedError() {
    Blocker obstacle = findings.knowledge().setup().obstacle();
    return obstacle == null ? null : obstacle.position();
  }

  /** The keys that the game read or wrote for a player. */
  public List<ObservedSave> saves() {
    return ObservedSaves.of(findings);
  }

  /** What went wrong in visits without any fault: script errors, kicks and endless loops. */
  public Set<String> troubles() {
    return Troubles.inCalmVisits(findings.evidence());
  }
}
