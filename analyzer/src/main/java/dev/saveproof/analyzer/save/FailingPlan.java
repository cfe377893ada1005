package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Plan;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A new arrival's load fails past all its retries; after the join, the store has recovered. */
final class FailingPlan extends Plan {
  private final LearningPlan learned;
  private @Nullable Operation failing;
  private final Map<Location, Site> lastWrites = new HashMap<>();
  private final Set<Location> readState = new LinkedHashSet<>();
  private boolean isJoining = true;
  private boolean isStateDoubtful;

  FailingPlan(LearningPlan learned) {
    this.learned = learned;
  }

  void endJoin() {
    isJoining = false;
  }

  @Override
  public Outcome outcome(Operation operation, List<Address> addresses) {
    if (!isJoining || !operation.reads() || !learned.isAbout(addresses)) {
      return Outcome.SUCCEEDS;
    }
    // After a GetAsync has failed, an UpdateAsync is a save, and gets through.
    failing = failing == null ? operation : failing;
    return operation == failing || operation == Operation.GET ? Outcome.FAILS : Outcome.SUCCEEDS;
  }

  @Override
  public Value stored(List<Address> addresses) {
    return learned.isAbout(addresses) ? Value.SOME.marked(Marks.STORED) : Value.UNKNOWN;
  }

  @Override
  public boolean setsUp() {
    return isJoining;
  }

  @Override
  public boolean interleaves() {
    return false;
  }

  @Override
  public boolean canHurry() {
    return !isJoining;
  }

  @Override
  public boolean isPlayerPresent() {
    return isJoining;
  }

  @Override
  public boolean isPristine(Location location) {
    return learned.setUp(location) != null && learned.play.isUpToJoin(location);
  }

  @Override
  public boolean isFlag(Location location) {
    Value set = learned.setUp(location);
    return set != null && set.is(Atom.Basic.TRUE);
  }

  @Override
  public boolean postpones(FunctionThing function) {
    return isJoining && learned.onlySaves(function);
  }

  @Override
  public void onEnter(FunctionThing function) {
    learned.play.walked(function, isJoining);
  }

  @Override
  public Value onRead(Location location, Value value) {
    if (!isJoining && learned.receivesLoaded(location)) {
      readState.add(location);
    }
    Value now =
        isJoining || isDecidedByLoad(location, value) ? value : learned.play.after(location, value);
    return learned.receivesLoaded(location) && !now.hasMark(Marks.STORED)
        ? now.marked(Marks.DEFAULTED)
        : now;
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    if (isJoining && learned.receivesLoaded(location) && !value.is(Atom.Basic.NIL)) {
      lastWrites.put(location, site);
      isStateDoubtful |= Marks.has(guardMarks, Marks.MISSING);
    }
  }

  /** A flag that only a successful load raises stays down, unless it marks unsaved changes. */
  private boolean isDecidedByLoad(Location location, Value value) {
    return !value.canBeTruthy()
        && (learned.receivesLoaded(location)
            || (learned.raises(location) && !learned.play.marksChanges(location)));
  }

  /** Whether defaults were put in place under a condition that the walk cannot see into. */
  boolean isStateDoubtful() {
    return isStateDoubtful;
  }

  /** Forgets what earlier walks have read, before another way of writing is tried. */
  void forgetReads() {
    readState.clear();
  }

  /**
   * Of the memory that should hold the loaded data, the part that the latest walk most likely
   * saved.
   */
  FailedLoad.@Nullable State state() {
    Location best = null;
    for (Location location : readState.isEmpty() ? learned.loadedLocations() : readState) {
      best = best == null || rank(location) > rank(best) ? location : best;
    }
    if (best == null) {
      return null;
    }
    Site filled = lastWrites.get(best);
    return filled == null
        ? new FailedLoad.State(learned.loadSite(best), best.attribute(), true)
        : new FailedLoad.State(filled, best.attribute(), false);
  }

  private static int rank(Location location) {
    if (!(location.key() instanceof String key)) {
      return location.key() instanceof Variable ? 1 : 0;
    }
    if (location.holder() instanceof Obj obj && obj.isInstance()) {
      return key.equals("Value") || location.attribute() != null ? 3 : -1;
    }
    return Patterns.namesPlayer(key) ? 4 : 2;
  }
}
