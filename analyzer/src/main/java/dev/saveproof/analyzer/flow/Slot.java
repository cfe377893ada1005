package dev.saveproof.analyzer.flow;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A set of things that only grows. The {@link Solver} keeps it; subclasses tie it to code. */
class Slot {
  Row<Thing> things = Row.empty();
  Row<Slot> targets = Row.empty();
  Row<Slot> needs = Row.empty();
  Row<Consumer<Thing>> watchers = Row.empty();
  @Nullable Set<Thing> lookup;
  int sent;
  int weight;
  boolean isWanted;
  boolean isSpreading;
  boolean isQueued;

  private List<Thing> snapshot = List.of();

  /** What it holds now, which stays the same as it grows. */
  final List<Thing> snapshot() {
    if (snapshot.size() < things.size()) {
      snapshot = things.toList();
    }
    return snapshot;
  }

  /** Runs when the slot is first wanted: brings in the code that fills it. */
  void define() {}

  /** Runs when it first holds a tracked thing: brings in the code that reads it. */
  void spread() {}
}
