package dev.saveproof.runtime.judge;

import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.explain.Blockers;
import dev.saveproof.runtime.explain.Losses;
import dev.saveproof.runtime.explain.Symptoms;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.scenario.Trial;
import dev.saveproof.runtime.stage.Audit;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Discrepancy;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.stage.Witness;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.Replay;
import dev.saveproof.runtime.verify.Scenario;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes single runs, and checks their discrepancies against calm visits. Thread-safe. */
final class Runner {
  private static final double MINUTE = 60;

  /**
   * A calm visit. A late one meets the same hour, round or season of the game as a late load did.
   */
  private record Control(
      List<Variant> flips, Trial.Length length, int minutesLate, boolean progresses, int players) {
    Control(List<Variant> flips, Trial.Length length, int minutesLate, boolean progresses) {
      this(flips, length, minutesLate, progresses, 1);
    }
  }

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
    boolean progresses = knowledge.witnesses().stream().anyMatch(stage.ledger()::hasProgress);
    Control calm = new Control(List.of(), run.trial().length(), 0, progresses);
    List<Discrepancy> real = beyond(suspects, calm);
    if (scenario == Scenario.RANDOM && calm.length == Trial.Length.SHORT) {
      // Short visits add up, and so meet timers that one short visit does not.
      real = beyond(real, new Control(List.of(), Trial.Length.MEDIUM, 0, progresses));
    }
    int minutesLate = real.isEmpty() ? 0 : minutesUntilLastLoad(stage, real.get(0));
    real =
        minutesLate == 0
            ? real
            : beyond(real, new Control(List.of(), Trial.Length.SHORT, minutesLate, progresses));
    real = beyondCompany(real, stage, calm);
    List<Loss> losses =
        Losses.of(stage, real, new Replay(scenario, knowledge.setup().seed(), run.id()));
    Blocker doubt =
        real.isEmpty() ? blindSpot(stage, suspects, calm) : doubts.about(scenario, stage, losses);
    List<Variant> unpredictable =
        run.flips().stream().filter(variant -> !variant.isGuess()).toList();
    boolean needsFlipsOnly =
        !real.isEmpty()
            && !unpredictable.isEmpty()
            && beyond(real, new Control(unpredictable, run.trial().length(), 0, progresses))
                .isEmpty();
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

  /** How late in the run a save was last read; 0 if that was within its first minutes. */
  private static int minutesUntilLastLoad(Stage stage, Discrepancy discrepancy) {
    double seconds =
        stage.world().journal().requestsFor(discrepancy.user()).stream()
            .filter(request -> request.hasRead() && request.readAt() <= stage.faultsEndedAt())
            .mapToDouble(request -> request.readAt() - Stage.OPENS_AT)
            .max()
            .orElse(0);
    return seconds < 2 * MINUTE ? 0 : (int) Math.ceil(seconds / MINUTE);
  }

  /** The suspects that a calm visit does not have too. */
  private List<Discrepancy> beyond(List<Discrepancy> suspects, Control control) {
    if (suspects.isEmpty()) {
      return suspects;
    }
    List<Discrepancy> calm = control(control);
    return suspects.stream()
        .filter(suspect -> calm.stream().noneMatch(each -> excuses(each, suspect)))
        .toList();
  }

  /**
   * Rounds and customers may come only for a crowd, and end a streak or work out a rating afresh.
   * That sets back a part of a save, so nothing else can be excused.
   */
  private List<Discrepancy> beyondCompany(List<Discrepancy> suspects, Stage stage, Control alone) {
    Set<Field> fields = suspects.stream().map(Discrepancy::field).collect(Collectors.toSet());
    Set<SaveKey> partlyStored =
        findings.knowledge().witnesses().stream()
            .filter(stage.ledger()::hasProgress)
            .map(Witness::field)
            .filter(field -> !fields.contains(field))
            .map(Field::key)
            .collect(Collectors.toSet());
    int players = stage.ledger().players();
    Predicate<Discrepancy> isSetBack =
        suspect ->
            partlyStored.contains(suspect.field().key())
                && witnessesOf(suspect).noneMatch(witness -> witness.isKeptBy(suspect.actual()));
    return players > 1 && suspects.stream().allMatch(isSetBack)
        ? beyond(suspects, new Control(List.of(), alone.length, 0, alone.progresses, players))
        : suspects;
  }

  /** Progress that a calm visit fails to store is no excuse for wiping what was planted. */
  private boolean excuses(Discrepancy calm, Discrepancy suspect) {
    return calm.field().equals(suspect.field())
        && calm.kind() == suspect.kind()
        && witnessesOf(suspect)
            .noneMatch(
                witness -> witness.isKeptBy(calm.actual()) && !witness.isKeptBy(suspect.actual()));
  }

  private Stream<Witness> witnessesOf(Discrepancy suspect) {
    return findings.knowledge().witnesses().stream()
        .filter(witness -> witness.field().equals(suspect.field()));
  }

  /** A save in which every field at stake was set aside has not been tested. */
  private @Nullable Blocker blindSpot(Stage stage, List<Discrepancy> setAside, Control calm) {
    for (Discrepancy suspect : setAside) {
      Set<Field> unsteady =
          control(calm).stream().map(Discrepancy::field).collect(Collectors.toSet());
      List<Witness> all =
          findings.knowledge().witnesses().stream()
              .filter(witness -> witness.field().key().equals(suspect.field().key()))
              .toList();
      List<Witness> progressed = all.stream().filter(stage.ledger()::hasProgress).toList();
      boolean matters =
          all.size() == findings.knowledge().witnesses().size()
              || all.stream().anyMatch(findings.knowledge()::canProgress);
      if (matters
          && (progressed.isEmpty() ? all : progressed)
              .stream().allMatch(witness -> unsteady.contains(witness.field()))) {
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
                      CalmVisit.play(
                          stage,
                          control.players,
                          control.length.steps(),
                          MINUTE * control.minutesLate,
                          control.progresses);
                      return Audit.of(stage);
                    }));
    // Only the first caller's run() does anything; the others wait for it.
    visit.run();
    return Workers.await(visit);
  }
}
