package dev.saveproof.analyzer.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A set of things that only grows. The {@link Solver} keeps it; subclasses tie it to code. */
class Slot {
  final List<Thing> things = new ArrayList<>(0);
  final List<Slot> targets = new ArrayList<>(0);
  final List<Slot> needs = new ArrayList<>(0);
  final List<Consumer<Thing>> watchers = new ArrayList<>(0);
  @Nullable Set<Thing> lookup;
  int sent;
  int weight;
  boolean isWanted;
  boolean isSpreading;
  boolean isQueued;

  /** Runs when the slot is first wanted: brings in the code that fills it. */
  void define() {}

  /** Runs when it first holds a tracked thing: brings in the code that reads it. */
  void spread() {}
}
