package dev.saveproof.runtime.judge;

import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.explain.Blockers;
import dev.saveproof.runtime.explain.Losses;
import dev.saveproof.runtime.explain.Symptoms;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.scenario.Trial;
import dev.saveproof.runtime.stage.Audit;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Discrepancy;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.Replay;
import dev.saveproof.runtime.verify.Scenario;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes single runs, and checks their discrepancies against calm visits. Thread-safe. */
final class Runner {
  private record Control(List<Variant> flips, Trial.Length length) {}

  private final Findings findings;
  private final Doubts doubts;
  private final Map<Control, FutureTask<List<Discrepancy>>> controls = new ConcurrentHashMap<>();

  Runner(Findings findings) {
    this.findings = findings;
    this.doubts = new Doubts(findings);
  }

  Report run(Scenario scenario, Run run) {
    Knowledge knowledge = findings.knowledge();
    Trial.Ending ending =
        run.trial().script().apply(new Stage(knowledge, run.flips(), knowledge.setup().seed()));
    Stage stage = ending.stage();
    Set<Variant> relevant = stage.world().relevantVariants();
    World.Runaway runaway = stage.world().runaway();
    if (runaway != null) {
      return new Report(run, false, List.of(), false, Blockers.of(runaway), List.of(), relevant);
    }
    List<Discrepancy> suspects =
        ending.discrepancies().stream().filter(each -> isExplicable(each, stage)).toList();
    List<Discrepancy> real = beyond(suspects, List.of(), run.trial().length());
    List<Loss> losses =
        Losses.of(stage, real, new Replay(scenario, knowledge.setup().seed(), run.id()));
    Blocker doubt =
        real.isEmpty()
            ? blindSpot(suspects, run.trial().length())
            : doubts.about(scenario, stage, losses);
    List<Variant> unpredictable =
        run.flips().stream().filter(variant -> !variant.isGuess()).toList();
    boolean needsFlipsOnly =
        !real.isEmpty()
            && !unpredictable.isEmpty()
            && beyond(real, unpredictable, run.trial().length()).isEmpty();
    return new Report(
        run,
        ending.wasTested(),
        doubt == null ? losses : List.of(),
        needsFlipsOnly,
        doubt,
        Symptoms.of(stage),
        relevant);
  }

  /**
   * Games hand out bonuses, so a surplus counts only if a write that seemed to fail added as much.
   */
  private static boolean isExplicable(Discrepancy discrepancy, Stage stage) {
    if (discrepancy.kind() != Discrepancy.Kind.OVER) {
      return true;
    }
    Field field = discrepancy.field();
    double surplus = rise(discrepancy.expected(), discrepancy.actual());
    return stage.world().journal().requestsFor(discrepancy.user()).stream()
        .filter(
            write ->
                write.wasApplied()
                    && write.end() == Request.End.FAILED
                    && field.key().covers(write))
        .anyMatch(
            write ->
                Math.abs(rise(field.in(write.found()), field.in(write.written())) - surplus)
                    <= discrepancy.tolerance());
  }

  private static double rise(@Nullable Object from, @Nullable Object to) {
    return (from instanceof Double before && to instanceof Double after)
        ? after - before
        : Double.NaN;
  }

  /** The suspects that a calm visit does not have too. */
  private List<Discrepancy> beyond(
      List<Discrepancy> suspects, List<Variant> flips, Trial.Length length) {
    if (suspects.isEmpty()) {
      return suspects;
    }
    List<Discrepancy> calm = control(new Control(flips, length));
    return suspects.stream()
        .filter(
            suspect ->
                calm.stream()
                    .noneMatch(
                        each ->
                            each.field().equals(suspect.field()) && each.kind() == suspect.kind()))
        .toList();
  }

  /** A save in which every field that can progress was set aside has not been tested. */
  private @Nullable Blocker blindSpot(List<Discrepancy> setAside, Trial.Length length) {
    for (Discrepancy suspect : setAside) {
      Set<Field> unsteady =
          control(new Control(List.of(), length)).stream()
              .map(Discrepancy::field)
              .collect(Collectors.toSet());
      boolean isBlind =
          findings.knowledge().levers().stream()
              .filter(lever -> lever.key().equals(suspect.field().key()))
              .anyMatch(
                  lever ->
                      lever.witnesses().stream()
                          .allMatch(witness -> unsteady.contains(witness.field())));
      if (isBlind) {
        return Blockers.unsteady(suspect.field());
      }
    }
    return null;
  }

  private List<Discrepancy> control(Control control) {
    FutureTask<List<Discrepancy>> visit =
        controls.computeIfAbsent(
            control,
            unused ->
                new FutureTask<>(
                    () -> {
                      Knowledge knowledge = findings.knowledge();
                      Stage stage = new Stage(knowledge, control.flips, knowledge.setup().seed());
                      CalmVisit.play(stage, control.length.steps());
                      return Audit.of(stage);
                    }));
    // Only the first caller's run() does anything; the others wait for it.
    visit.run();
    return Workers.await(visit);
  }
}
