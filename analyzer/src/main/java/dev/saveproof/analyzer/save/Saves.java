package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.walk.World;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Walks the {@link Candidates} to find out which are player saves. */
public final class Saves {

  private final IdentityHashMap<PlayerSave, TrialVisit> visits = new IdentityHashMap<>();
  private final IdentityHashMap<PlayerSave, FailedLoad> failedLoads = new IdentityHashMap<>();
  private final List<PlayerSave> saves = new ArrayList<>();

  public Saves(
      World world, List<Effect.Request> requests, Reachability reachability, Timers timers) {

    for (Address address : Candidates.playerAddresses(requests)) {
      for (PlayerSave save : Candidates.at(address, requests, reachability)) {
        TrialVisit visit = new TrialVisit(world, save, reachability);
        if (Candidates.isNameless(address)
            && !address.namesPlayer()
            && !visit.readsPlayersRecord()) {
          continue;
        }
        if ((visit.keepsWhatItLoaded()
                && isWrittenFromMemory(
                    save, write -> Departures.setsOff(write) || write.trigger() == Trigger.CLOSE)
                && !(isReadOnLeave(address, requests) && visit.onlyEchoesOnLeave()))
            || visit.writesWhatItLoadedTo(address)
            || (visit.keepsWhatItLoaded()
                && isWrittenFromMemory(save, write -> timers.timerOf(write) != null))) {
          saves.add(save);
          visits.put(save, visit);
          break;
        }
      }
    }
  }

  public List<PlayerSave> all() {
    return saves;
  }

  /** What the game does to a save whose load fails. */
  public FailedLoad afterFailedLoad(PlayerSave save) {
    return failedLoads.computeIfAbsent(save, unused -> FailedVisit.outcome(trialOf(save)));
  }

  /** What the game does to a save whose player leaves before its load has returned. */
  public FailedLoad afterEarlyLeave(PlayerSave save) {
    boolean canFollowLeave =
        save.isWrittenOnLeave()
            || save.writes().stream().anyMatch(write -> write.trigger() == Trigger.START);
    return canFollowLeave ? FailedVisit.earlyLeave(trialOf(save)) : new FailedLoad.Safe(null, null);
  }

  public SaveMemory memoryOf(PlayerSave save) {
    return trialOf(save).learned.memory;
  }

  TrialVisit trialOf(PlayerSave save) {
    return Objects.requireNonNull(visits.get(save));
  }

  public static boolean isOnArrival(Effect.Request request) {
    Trigger trigger = Route.outermostHandler(request.context().entry()).trigger();
    return (trigger == Trigger.JOIN || trigger == Trigger.CHARACTER)
        && (request.trigger() == Trigger.JOIN || request.trigger() == Trigger.CHARACTER);
  }

  private static boolean isReadOnLeave(Address address, List<Effect.Request> requests) {
    for (Effect.Request read : requests) {
      if (read.trigger() == Trigger.LEAVE
          && read.operation() == Operation.GET
          && read.canReach(address)) {
        return true;
      }
    }
    return false;
  }

  /** Enough for a save, even if its way through memory is too winding to follow. */
  private static boolean isWrittenFromMemory(PlayerSave save, Predicate<Effect.Request> isRoutine) {
    for (Effect.Request write : save.writes()) {
      boolean isTimestamp =
          Marks.has(write.valueMarks(), Marks.CLOCK)
              && !Marks.has(write.valueMarks(), Marks.MEMORY);
      if (!isTimestamp && !save.address().isOrdered() && isRoutine.test(write)) {
        return true;
      }
    }
    return false;
  }
}
