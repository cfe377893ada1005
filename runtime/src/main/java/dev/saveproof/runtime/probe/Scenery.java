package dev.saveproof.runtime.probe;

import dev.saveproof.runtime.engine.Place;
import dev.saveproof.runtime.stage.Setup;
import dev.saveproof.runtime.vm.Location;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the costly functions that saving can do without, such as those that build terrain or move a
 * crowd. Every simulated server would run them again, and in a large game they are most of the
 * work.
 */
final class Scenery {
  /** A game whose visit costs fewer steps than this is simulated whole. */
  private static final long AFFORDABLE = 1_500_000;

  private static final long AFFORDABLE_ARRIVAL = AFFORDABLE / 20;
  private static final long NEGLIGIBLE = AFFORDABLE / 20;
  private static final int MAX_TRIES = 12;

  private final Setup setup;
  private final Bystanders bystanders;
  private final Workload whole;
  private final Set<Location> emptied = new LinkedHashSet<>();
  private final Set<Location> needed = new HashSet<>();
  private int tries;

  private Scenery(Setup setup, Bystanders bystanders, Workload whole) {
    this.setup = setup;
    this.bystanders = bystanders;
    this.whole = whole;
  }

  /** The setup without them; the same setup if the game is light, or needs them all. */
  static Setup remove(Setup setup) {
    Bystanders bystanders = new Bystanders();
    Workload whole = new Workload(setup, bystanders);
    if (whole.total() < AFFORDABLE_ARRIVAL
        || !whole.loadsASave()
        || whole.finish().total() < AFFORDABLE) {
      return setup;
    }
    return new Scenery(setup, bystanders, whole).search();
  }

  private Setup search() {
    for (List<Location> costly = costly();
        !costly.isEmpty() && tries < MAX_TRIES;
        costly = costly()) {
      tryWithout(costly);
    }
    return emptied.isEmpty() ? setup : setup.in(setup.place().without(emptied));
  }

  /** The outermost function that may go from each costly stack, the dearest first. */
  private List<Location> costly() {
    Map<Location, Long> costs = new LinkedHashMap<>();
    whole
        .costs()
        .forEach(
            (chain, cost) -> {
              if (Collections.disjoint(chain, emptied)) {
                chain.stream()
                    .filter(function -> !needed.contains(function))
                    .findFirst()
                    .ifPresent(function -> costs.merge(function, cost, Long::sum));
              }
            });
    return costs.entrySet().stream()
        .filter(entry -> entry.getValue() > NEGLIGIBLE)
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Empties all of them if it can, and otherwise each half by itself. */
  private void tryWithout(List<Location> functions) {
    if (tries++ >= MAX_TRIES) {
      return;
    }
    Place place =
        setup.place().without(Stream.concat(emptied.stream(), functions.stream()).toList());
    if (new Workload(setup.in(place), bystanders).finish().matches(whole)) {
      emptied.addAll(functions);
    } else if (functions.size() == 1) {
      needed.addAll(functions);
    } else {
      tryWithout(functions.subList(0, functions.size() / 2));
      tryWithout(functions.subList(functions.size() / 2, functions.size()));
    }
  }
}
