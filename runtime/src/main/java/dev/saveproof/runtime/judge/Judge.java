package dev.saveproof.runtime.judge;

import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.explain.Blockers;
import dev.saveproof.runtime.explain.Symptoms;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.scenario.Plan;
import dev.saveproof.runtime.scenario.Playbook;
import dev.saveproof.runtime.scenario.Products;
import dev.saveproof.runtime.scenario.Trial;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.ProgressListener;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.ScenarioResult;
import dev.saveproof.runtime.verify.Verdict;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides the scenarios for a game that has been probed. */
public final class Judge {
  private final Findings findings;
  private final VerifyOptions options;
  private final Workers workers;
  private final Runner runner;
  private final Products products;
  private final Tally tally;

  public Judge(
      Findings findings, VerifyOptions options, Workers workers, ProgressListener listener) {
    this.findings = findings;
    this.options = options;
    this.workers = workers;
    this.runner = new Runner(findings);
    this.products = new Products(findings);
    this.tally = new Tally(listener);
  }

  public List<ScenarioResult> decide(List<Scenario> scenarios) {
    World.Runaway runaway = findings.evidence().runaway();
    if (runaway != null) {
      return scenarios.stream().map(scenario -> blocked(scenario, Blockers.of(runaway))).toList();
    } else if (!findings.knowledge().witnesses().isEmpty()) {
      return workers.planEach(
          scenarios, scenario -> Verdicts.assuming(decide(scenario), findings.knowledge().setup()));
    }
    Blocker blocker = Blockers.withoutWitness(findings);
    return workers.planEach(scenarios, scenario -> decideWithoutWitness(scenario, blocker));
  }

  private ScenarioResult decideWithoutWitness(Scenario scenario, @Nullable Blocker blocker) {
    if (scenario != Scenario.RANDOM && Playbook.of(scenario, products).worksWithoutWitness()) {
      ScenarioResult result = decide(scenario);
      if (result.runs() > 0) {
        return result;
      }
    }
    return blocker == null
        ? Verdicts.notApplicable(scenario, "The game keeps no player saves.")
        : blocked(scenario, blocker);
  }

  private ScenarioResult blocked(Scenario scenario, Blocker blocker) {
    return Verdicts.blocked(scenario, blocker, Symptoms.ofTroubles(findings.evidence().troubles()));
  }

  private ScenarioResult decide(Scenario scenario) {
    boolean canProgress = !findings.knowledge().levers().isEmpty();
    if (scenario == Scenario.RANDOM) {
      return canProgress
          ? unlessUntested(
              new Search(
                      options, products, this::mayFlip, runs -> run(scenario, runs), tally::expect)
                  .decide())
          : blocked(scenario, Blockers.withoutProgress(findings));
    }
    Playbook playbook = Playbook.of(scenario, products);
    if (!canProgress && !playbook.worksWithoutProgress()) {
      return blocked(scenario, Blockers.withoutProgress(findings));
    }
    Plan plan = workers.simulate(() -> playbook.plan(findings));
    if (plan instanceof Plan.Absent absent) {
      return Verdicts.notApplicable(scenario, absent.reason());
    } else if (plan instanceof Plan.Blocked stuck) {
      return blocked(scenario, stuck.blocker());
    }
    List<Trial> trials = ((Plan.Trials) plan).trials();
    List<Report> reports =
        options.replay() != null
            ? replay(scenario, trials, options.replay())
            : explore(scenario, playbook, trials);
    ScenarioResult result = Verdicts.of(scenario, reports, playbook.whatHeld());
    return playbook.worksWithoutWitness() ? result : unlessUntested(result);
  }

  /** Nothing held if no control saved, or if an error kept one of the saves out of the test. */
  private ScenarioResult unlessUntested(ScenarioResult result) {
    Blocker blocker =
        findings.writesBack()
            ? Blockers.ofBrokenSave(findings)
            : Blockers.withoutProgress(findings);
    return result.verdict() == Verdict.HELD && blocker != null
        ? Verdicts.doubted(result, blocker)
        : result;
  }

  /** A variant that the game needs in order to save at all is taken for the truth. */
  private boolean mayFlip(Variant variant) {
    return !findings.knowledge().setup().conditions().variants().contains(variant);
  }

  /** Runs each trial; if none loses, flips one at a time the variants that could have mattered. */
  private List<Report> explore(Scenario scenario, Playbook playbook, List<Trial> trials) {
    List<Report> reports =
        new ArrayList<>(
            run(scenario, trials.stream().map(trial -> new Run(trial, List.of())).toList()));
    if (reports.stream().anyMatch(report -> report.loses() || report.doubt() != null)) {
      return reports;
    }
    List<Run> flipped = new ArrayList<>();
    for (Report report : reports) {
      boolean isFirst = report.run().trial().equals(trials.get(0));
      report.relevant().stream()
          .filter(this::mayFlip)
          .filter(
              variant ->
                  report.wasTested()
                      && (!variant.isGuess() || (isFirst && playbook.guesses().contains(variant))))
          .forEach(variant -> flipped.add(new Run(report.run().trial(), List.of(variant))));
    }
    reports.addAll(run(scenario, flipped));
    return reports;
  }

  /** A run that rests on a guess gives no verdict, so its plain twin is run too. */
  private List<Report> replay(Scenario scenario, List<Trial> trials, String id) {
    Trial trial =
        trials.stream()
            .filter(each -> each.id().equals(Run.trialIdOf(id)))
            .findFirst()
            .orElseThrow(() -> Run.unknown(id));
    Run run = new Run(trial, Run.flipsOf(id));
    return run(
        scenario, run.restsOnGuess() ? List.of(new Run(trial, List.of()), run) : List.of(run));
  }

  private List<Report> run(Scenario scenario, List<Run> runs) {
    tally.plan(runs.size());
    return workers.simulateEach(
        runs,
        run -> {
          Report report = runner.run(scenario, run);
          tally.finish(scenario);
          return report;
        });
  }

  /** Counts runs for the listener. */
  private static final class Tally {
    private final ProgressListener listener;
    private int planned;
    private int expected;
    private int done;

    Tally(ProgressListener listener) {
      this.listener = listener;
    }

    synchronized void plan(int runs) {
      planned += runs;
    }

    /** How many more runs will be planned, unless a loss ends the search first. */
    synchronized void expect(int runs) {
      expected = runs;
    }

    synchronized void finish(Scenario scenario) {
      listener.progressed(scenario.id(), ++done, planned + expected);
    }
  }
}
