package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One player's state under several keys that are written at the same moment.
 *
 * @param writes one for each key
 * @param isLooped whether a loop makes up keys, so that there are more of them than of writes
 */
public record SpreadSave(List<Effect.Request> writes, boolean isLooped) {
  public static @Nullable SpreadSave of(Analysis analysis) {
    Map<Object, List<Effect.Request>> byMoment = new LinkedHashMap<>();
    for (PlayerSave save : analysis.playerSaves()) {
      Set<Object> moments = new HashSet<>();
      for (Effect.Request write : save.writes()) {
        boolean isRoutine =
            write.trigger() == Trigger.CLOSE || analysis.timers().timerOf(write) != null;
        Context timer = analysis.timers().timerOf(write);
        Object moment =
            write.trigger() == Trigger.LEAVE
                ? Trigger.LEAVE
                : timer == null ? write.context().entry().site() : timer.site();
        if ((isRoutine || write.trigger() == Trigger.LEAVE) && moments.add(moment)) {
          if (isForEachField(write)) {
            return new SpreadSave(List.of(write), true);
          }
          // A request that can go to several places, as to one of three slots, still goes to one.
          List<Effect.Request> together =
              byMoment.computeIfAbsent(moment, unused -> new ArrayList<>());
          if (together.stream()
              .noneMatch(
                  other ->
                      other.context() == write.context() && other.site().equals(write.site()))) {
            together.add(write);
          }
        }
      }
    }
    List<Effect.Request> most = List.of();
    for (List<Effect.Request> together : byMoment.values()) {
      most = together.size() > most.size() ? together : most;
    }
    return most.size() > 1 ? new SpreadSave(most, false) : null;
  }

  /**
   * Whether a leave handler, which serves one player, writes in a loop that the key or the store
   * varies with.
   */
  private static boolean isForEachField(Effect.Request write) {
    Context loop = write.trigger() == Trigger.LEAVE ? write.context() : null;
    while (loop != null && !(loop.site().node() instanceof Stat.GenericFor)) {
      loop = loop.parent();
    }
    Address address = write.addresses().get(0);
    return loop != null
        && (write.addresses().size() > 1
            || (address.name() + address.scope() + address.key()).contains(Patterns.UNKNOWN))
        && address.namesPlayer();
  }
}
