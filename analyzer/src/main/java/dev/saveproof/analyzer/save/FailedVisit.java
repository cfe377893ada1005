package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.FailingPlan.Fault;
import dev.saveproof.analyzer.walk.World;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A walk of one player's stay that starts with their memory empty, and fails the load. */
final class FailedVisit {
  private final World world;
  private final TrialVisit trial;
  private final PlayerSave save;
  private final Fault fault;
  private final FailingPlan plan;
  private final Visit visit;
  private boolean hasGap;

  /** Whether some later write adds to what is stored. */
  private boolean recovers;

  private boolean retriesByRecursion;

  /**
   * A retry by recursion may drop what a later try reads, which shows only if that try succeeds.
   */
  static FailedLoad outcome(TrialVisit trial) {
    FailedVisit outage = new FailedVisit(trial, Fault.OUTAGE);
    FailedLoad outcome = outage.outcome();
    if (outcome instanceof FailedLoad.Safe
        && outage.retriesByRecursion
        && new FailedVisit(trial, Fault.ONE_FAILURE).outcome()
            instanceof FailedLoad.Overwrite dropped
        && !Marks.has(dropped.write().valueMarks(), Marks.STORED)
        && Marks.has(dropped.write().valueMarks(), Marks.DEFAULTED)) {
      return dropped;
    }
    return outcome;
  }

  /** What follows when the player leaves with the load still in flight. */
  static FailedLoad earlyLeave(TrialVisit trial) {
    return new FailedVisit(trial, Fault.DELAY).outcome();
  }

  private FailedVisit(TrialVisit trial, Fault fault) {
    world = trial.world;
    this.fault = fault;
    this.trial = trial;
    save = trial.save;
    plan = new FailingPlan(trial, fault);
    visit = new Visit(world, plan);
  }

  private FailedLoad outcome() {

    List<Effect> joining = visit.joining();
    int failure = 0;
    while (failure < joining.size() && !isFailedRead(joining.get(failure))) {
      failure++;
    }
    if (failure == joining.size()) {
      return new FailedLoad.Unknown(
          save.loads().get(0).site(),
          "the analysis found no way for a joining player to reach this load");
    }
    Effect.Request load = (Effect.Request) joining.get(failure);
    List<Effect> afterFailure = joining.subList(failure + 1, joining.size());
    retriesByRecursion =
        afterFailure.stream()
            .anyMatch(
                effect ->
                    effect instanceof Effect.Repeat
                        && effect.context().kind() == Context.Kind.CALL);
    Effect.Kick kick =
        (Effect.Kick)
            afterFailure.stream().filter(Effect.Kick.class::isInstance).findFirst().orElse(null);
    if (kick == null) {
      for (FunctionThing filler :
          plan.play.entryMakers(
              trial.learned.memory.loadedLocations(), visit.connected(), fault != Fault.DELAY)) {
        visit.walker().run(world.entry(Trigger.EVENT, filler));
      }
    }
    plan.endJoin();
    Effect.Request write = fault == Fault.DELAY ? overwriteOnLeave() : overwrite(afterFailure);
    if (write == null) {
      return hasGap
          ? new FailedLoad.Unknown(
              load.site(), "the code that loads and writes this save is too large to follow")
          : new FailedLoad.Safe(recovers || kick != null ? null : load, kick);
    }
    return plan.isStateDoubtful() || dependsOnUnseen(load, write, afterFailure)
        ? new FailedLoad.Unknown(
            load.site(),
            "what is saved after a failed load depends on a module that is missing, or on another thread's answer")
        : new FailedLoad.Overwrite(load, plan.state(), kickBeside(load, afterFailure), write);
  }

  private Effect.@Nullable Request overwrite(List<Effect> afterFailure) {
    Effect.Request write = firstOverwrite(afterFailure, true);
    for (Context start : visit.laterStarts()) {
      if (write == null) {
        plan.forgetReads();
        write = firstOverwrite(visit.tryOut(start), Route.isRoutine(start) && !isWorker(start));
      }
    }
    return write == null ? overwriteByWorker() : write;
  }

  private Effect.@Nullable Request overwriteOnLeave() {
    for (Context start : visit.laterStarts(Trigger.LEAVE)) {
      plan.forgetReads();
      List<Effect> leaving = visit.tryOut(start);
      // What a client asks for may be no load of the visit at all.
      Effect.Request write =
          firstOverwrite(leaving, save.loads().get(0).trigger() != Trigger.REMOTE);
      if (write != null
          && !waitsBefore(write, leaving)
          && (Marks.has(write.valueMarks(), Marks.DEFAULTED) || !plan.isVague(write))) {
        return write;
      }
    }
    return overwriteByWorker();
  }

  /** A write of what a leave handler has put in a queue. */
  private Effect.@Nullable Request overwriteByWorker() {
    if (save.isWrittenOnLeave()) {
      return null;
    }
    plan.forgetReads();
    visit.leave();
    plan.endLeave();
    for (Context start : visit.laterStarts()) {
      Effect.Request write = isWorker(start) ? firstOverwrite(visit.tryOut(start), false) : null;
      if (write != null) {
        return write;
      }
    }
    return null;
  }

  /** A handler that polls or listens before it writes is giving the load time to return. */
  private static boolean waitsBefore(Effect.Request write, List<Effect> effects) {
    for (Effect effect : effects) {
      if (effect == write) {
        break;
      }
      if (effect instanceof Effect.Yield wait
          && (wait.cause() == Effect.Yield.Cause.EVENT || isPollingBefore(wait, write))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isPollingBefore(Effect.Yield wait, Effect.Request write) {
    Context loop = wait.context().inThread(Context.Kind.LOOP);
    return wait.isSleep()
        && loop != null
        && !write.context().isWithin(loop)
        && !Marks.has(wait.guardMarks(), Marks.BUDGET);
  }

  private boolean isFailedRead(Effect effect) {
    return effect instanceof Effect.Request read
        && read.operation().reads()
        && read.canReach(save.address())
        && !(read.storesValue() && save.isSavedBy(read));
  }

  /** An admin's reset is blind too, so only routine writes count without the defaults in them. */
  private Effect.@Nullable Request firstOverwrite(List<Effect> effects, boolean countsBlindWrites) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Request write
          && write.storesValue()
          && save.isSavedBy(write)
          && (Marks.has(write.valueMarks(), Marks.DEFAULTED)
              || (countsBlindWrites && !Marks.has(write.valueMarks(), Marks.STORED)))) {
        return write;
      }
      hasGap |= effect instanceof Effect.Gap;
      recovers |=
          countsBlindWrites
              && effect instanceof Effect.Request write
              && write.storesValue()
              && save.isSavedBy(write);
    }
    return null;
  }

  /** A script's timer may only drain a queue, so it must be seen to write the player's state. */
  private boolean isWorker(Context start) {
    return start.parent() != null
        && !visit.walker().postponed().contains(start)
        && !trial.learned.memory.loadedLocations().isEmpty();
  }

  private static boolean dependsOnUnseen(
      Effect.Request load, Effect.Request write, List<Effect> afterFailure) {
    return load.context().thread().kind() == Context.Kind.HANDOVER
        || (Marks.has(write.guardMarks(), Marks.MISSING)
            && afterFailure.stream().anyMatch(Effect.MissingCall.class::isInstance))
        || (Marks.has(write.valueMarks(), Marks.MISSING)
            && !Marks.has(write.valueMarks(), Marks.DEFAULTED));
  }

  /** A kick in one of the functions on the way to the load. */
  private static Effect.@Nullable Kick kickBeside(Effect.Request load, List<Effect> effects) {
    for (Effect effect : effects) {
      Context call = effect.context().inThread(Context.Kind.CALL);
      if (effect instanceof Effect.Kick kick && call != null && load.context().isWithin(call)) {
        return kick;
      }
    }
    return null;
  }
}
