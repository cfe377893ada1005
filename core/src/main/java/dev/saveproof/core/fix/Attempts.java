package dev.saveproof.core.fix;

import dev.saveproof.fixes.Patch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has been tried for each fault, and so what is left to try. */
final class Attempts {
  /** A patch that was not kept, and why. */
  record Failure(Patch patch, Judgement judgement) {}

  private final Map<Fault, List<Failure>> failures = new HashMap<>();
  private final Set<Fault> alone = new HashSet<>();
  private final Set<Fault> abandoned = new HashSet<>();

  /** The position among a proposal's candidates of the one to try next. */
  int next(Fault fault) {
    return failures.getOrDefault(fault, List.of()).size();
  }

  boolean mayShareAPatch(Fault one, Fault other) {
    return one.equals(other)
        || (next(one) == next(other) && !alone.contains(one) && !alone.contains(other));
  }

  /** A patch for several faults may have failed for only one, so each then gets its own. */
  void fail(List<Fault> faults, Patch patch, Judgement judgement) {
    if (faults.size() > 1) {
      alone.addAll(faults);
    } else {
      failures
          .computeIfAbsent(faults.get(0), unused -> new ArrayList<>())
          .add(new Failure(patch, judgement));
    }
  }

  /** No other patch would fare better. */
  void abandon(Fault fault) {
    abandoned.add(fault);
  }

  boolean isAbandoned(Fault fault) {
    return abandoned.contains(fault);
  }

  /** The first of those that came nearest to being kept. */
  @Nullable Failure best(Fault fault) {
    return failures.getOrDefault(fault, List.of()).stream()
        .min(Comparator.comparing(failure -> failure.judgement.status()))
        .orElse(null);
  }
}
