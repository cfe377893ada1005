package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.Saves;
import java.util.ArrayList;
import java.util.List;

/**
 * A read of a player's record whose value nothing uses.
 *
 * @param end where the value is last seen
 */
public record DroppedLoad(Effect.Request load, Site end, Reason reason) {
  /** How the value gets lost. */
  public enum Reason {
    /** A call's results are not taken, or not returned. */
    NOT_TAKEN,
    /** Only the success flag before it is taken. */
    FLAG_TAKEN,
    /** It goes into a variable that is at most logged, as one that shadows another is. */
    NEVER_READ,
    /** The assignment of the surrounding call's results replaces it. */
    OVERWRITTEN
  }

  public static List<DroppedLoad> all(Analysis analysis) {
    List<DroppedLoad> all = new ArrayList<>();
    List<Effect.Request> used = new ArrayList<>();
    for (Effect.Request read : analysis.requests()) {
      if (read.operation() == Operation.GET
          && read.addresses().get(0).namesPlayer()
          && read.trigger() != Trigger.CLOSE
          && read.trigger() != Trigger.LEAVE) {
        DroppedLoad found = new ResultTrace(read).dropped();
        if (found == null) {
          used.add(read);
        } else {
          all.add(found);
        }
      }
    }
    all.removeIf(found -> isSpare(found.load(), used) || found.isInspection());
    return all;
  }

  /** Whether another read gets the player this record, so that this one only wastes a request. */
  private static boolean isSpare(Effect.Request load, List<Effect.Request> used) {
    for (Effect.Request other : used) {
      if (other.canReach(load.addresses().get(0))
          && (Saves.isOnArrival(other) || !Saves.isOnArrival(load))) {
        return true;
      }
    }
    return false;
  }

  /** A command may read a record only to print it. */
  private boolean isInspection() {
    return reason == Reason.NEVER_READ
        && (load.trigger() == Trigger.EVENT || load.trigger() == Trigger.REMOTE);
  }
}
