package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
    Map<Site, DroppedLoad> dropped = new LinkedHashMap<>();
    Set<Site> used = new HashSet<>();
    for (Effect.Request read : analysis.requests()) {
      if (read.operation() == Operation.GET
          && read.addresses().get(0).namesPlayer()
          && read.trigger() != Trigger.CLOSE
          && read.trigger() != Trigger.LEAVE) {
        DroppedLoad found = new ResultTrace(read).dropped();
        if (found == null) {
          used.add(read.site());
        } else {
          dropped.putIfAbsent(found.end(), found);
        }
      }
    }
    List<DroppedLoad> all = new ArrayList<>(dropped.values());
    // A getter may be called for the sake of something else that it does.
    all.removeIf(found -> used.contains(found.load().site()) && found.reason() == Reason.NOT_TAKEN);
    return all;
  }
}
