package dev.saveproof.analyzer.failure;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.transform.LongWalks;
import dev.saveproof.analyzer.transform.Transform;
import dev.saveproof.analyzer.transform.Transforms;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A retried write whose value is fixed before the first attempt, and that nothing keeps in order
 * with a later write of the same key.
 */
public record StaleRetry(Retry retry, Effect.Request rival) {
  /** How many of the entries that lead to one write are walked. */
  private static final int MAX_ENTRIES = 6;

  /**
   * One for each place where such a write stands. The reporter hears of those that are in doubt.
   */
  public static List<StaleRetry> all(Analysis analysis, Reporter reporter) {
    LongWalks unfinished = new LongWalks("whether this write's retries keep their order");
    Map<Site, StaleRetry> found = new LinkedHashMap<>();
    Set<List<Object>> tried = new HashSet<>();
    Map<Site, Integer> entries = new HashMap<>();
    List<Effect.Request> requests = analysis.requests();
    for (Retry retry : Retries.of(analysis).all()) {
      Effect.Request write = retry.request();
      if (!write.operation().replaces()
          || found.containsKey(write.site())
          || isFinal(write)
          || Marks.has(write.keyMarks(), Marks.CLOCK | Marks.RANDOM | Marks.SERVER)) {
        continue;
      }
      boolean isNew =
          tried.add(List.of(write.site(), write.context().entry().function()))
              && entries.merge(write.site(), 1, Integer::sum) <= MAX_ENTRIES;
      Effect.Request rival = isNew ? rivalOf(write, requests) : null;
      if (rival != null
          && ignoresNewer(Transforms.of(analysis), write)
          && SecondAttempt.isRetriedUnordered(analysis.world(), retry, unfinished)) {
        found.put(write.site(), new StaleRetry(retry, rival));
      }
    }
    Retries.of(analysis).gaps().forEach(reporter::undecided);
    unfinished.gaps().forEach(reporter::undecided);
    return List.copyOf(found.values());
  }

  private static boolean ignoresNewer(Transforms transforms, Effect.Request write) {
    Transform transform = transforms.transformOf(write);
    return transforms.isBlind(write)
        || (transform != null && !transform.checksStored() && transform.increment() == null);
  }

  /** Nothing newer follows these, or nothing is known of what does. */
  private static boolean isFinal(Effect.Request write) {
    return write.trigger() == Trigger.LEAVE
        || write.trigger() == Trigger.CLOSE
        || write.trigger() == Trigger.EXPORT;
  }

  /** Another entry's write of the key, or else the same one when its event comes again. */
  private static Effect.@Nullable Request rivalOf(
      Effect.Request write, List<Effect.Request> requests) {
    Effect.Request rival = null;
    for (Effect.Request other : requests) {
      if (other.operation().replaces()
          && other.context().entry().function() != write.context().entry().function()
          && other.trigger() != Trigger.JOIN
          && other.trigger() != Trigger.EXPORT
          && Transforms.sharedKey(write, other) != null
          && (rival == null
              || (other.trigger() == Trigger.LEAVE && rival.trigger() != Trigger.LEAVE))) {
        rival = other;
      }
    }
    boolean comesAgain =
        switch (write.trigger()) {
          case REMOTE, CHANGE, EVENT -> Patterns.namesPlayer(write.addresses().get(0).key());
          default -> false;
        };
    return rival == null && comesAgain ? write : rival;
  }
}
