package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A record that is loaded for a visit, and written back to a place that nothing loads.
 *
 * @param loaded where the load reads
 * @param written where the write goes
 */
public record Mismatch(Effect.Request load, Address loaded, Effect.Request write, Address written) {
  public static List<Mismatch> all(Analysis analysis) {
    List<Effect.Request> requests = distinct(analysis);
    List<Mismatch> mismatches = new ArrayList<>();
    Set<Site> tried = new HashSet<>();
    for (Effect.Request write : requests) {
      if (!isStray(analysis, write, requests)) {
        continue;
      }
      for (Effect.Request load : requests) {
        if (Saves.isOnArrival(load)
            && load.operation().reads()
            && isExact(load)
            && !load.addresses().get(0).isOrdered()
            && (isRoutineSave(analysis, write)
                || areAlike(load.addresses().get(0), write.addresses().get(0)))
            && !isWrittenAlongside(analysis, load, write, requests)
            && carries(analysis, load, write)
            && tried.add(write.site())) {
          mismatches.add(
              new Mismatch(load, load.addresses().get(0), write, write.addresses().get(0)));
          break;
        }
      }
    }
    return mismatches;
  }

  /** One way to each request from each kind of handler, since every pair of them is compared. */
  private static List<Effect.Request> distinct(Analysis analysis) {
    List<Effect.Request> distinct = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    for (Effect.Request request : analysis.requests()) {
      List<Object> kind =
          new ArrayList<>(
              List.of(
                  request.site(),
                  request.operation(),
                  request.trigger(),
                  Saves.isOnArrival(request),
                  request.context().isInLoop()));
      for (Address address : request.addresses()) {
        kind.add(address.name() + address.scope() + address.key() + address.isOrdered());
      }
      if (seen.add(kind)) {
        distinct.add(request);
      }
    }
    return distinct;
  }

  private static boolean isExact(Effect.Request request) {
    Address address = request.addresses().get(0);
    return request.addresses().size() == 1
        && address.namesPlayer()
        && !(address.name() + address.scope() + address.key()).contains(Patterns.UNKNOWN);
  }

  /** Whether it is a write of a player's record that nothing reads back. */
  private static boolean isStray(
      Analysis analysis, Effect.Request write, List<Effect.Request> requests) {
    if (!write.operation().replaces() || !isExact(write)) {
      return false;
    }
    for (Effect.Request read : requests) {
      if (read.canReach(write.addresses().get(0))
          && (read.operation() == Operation.GET
              || (read.operation().reads()
                  && Saves.isOnArrival(read)
                  && !isRoutine(analysis, read)))) {
        return false;
      }
    }
    return write.trigger() != Trigger.EXPORT;
  }

  private static boolean isRoutine(Analysis analysis, Effect.Request write) {
    return write.trigger() == Trigger.LEAVE
        || write.trigger() == Trigger.CLOSE
        || analysis.timers().timerOf(write) != null;
  }

  /**
   * Any other write, a leaderboard's for one, is suspect only if its address looks like the load's.
   */
  private static boolean isRoutineSave(Analysis analysis, Effect.Request write) {
    return !write.addresses().get(0).isOrdered() && isRoutine(analysis, write);
  }

  /** A copy beside the real save, such as a backup or a log, is no mistake. */
  private static boolean isWrittenAlongside(
      Analysis analysis, Effect.Request load, Effect.Request stray, List<Effect.Request> requests) {
    Address loaded = load.addresses().get(0);
    Address written = stray.addresses().get(0);
    for (Effect.Request write : requests) {
      if (write.operation().changesStore()
          && write.operation() != Operation.REMOVE
          && write.canReach(loaded)
          && (!Saves.isOnArrival(write) || analysis.timers().timerOf(write) != null)
          && (write.trigger() == stray.trigger()
              || !isRoutineSave(analysis, stray)
              || !areAlike(loaded, written))) {
        return true;
      }
    }
    return false;
  }

  /** Whether they differ only as a slip of the pen would make them. */
  private static boolean areAlike(Address first, Address second) {
    return letters(first).equals(letters(second))
        || (first.name().equals(second.name())
            && first.scope().equals(second.scope())
            && (first.key().length() == 1 || second.key().length() == 1)
            && !letters(second).contains("backup"));
  }

  private static String letters(Address address) {
    StringBuilder letters = new StringBuilder();
    for (char letter : (address.name() + address.scope() + address.key()).toCharArray()) {
      if (letter < 128 && Character.isLetter(letter)) {
        letters.append(Character.toLowerCase(letter));
      }
    }
    return letters.toString();
  }

  private static boolean carries(Analysis analysis, Effect.Request load, Effect.Request write) {
    PlayerSave supposed = new PlayerSave(load.addresses().get(0), List.of(load), List.of(write));
    return new TrialVisit(analysis.world(), supposed, analysis.reachability())
        .writesWhatItLoadedTo(write.addresses().get(0));
  }
}
