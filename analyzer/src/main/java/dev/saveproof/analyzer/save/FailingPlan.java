package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Variable;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.grammar.tree.Expr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A new arrival's load goes wrong; after the join, the store has recovered. */
class FailingPlan extends VisitPlan {

  /** What goes wrong. */
  enum Fault {
    /** The load fails past all its retries. */
    OUTAGE,
    /** Only its first try fails. */
    ONE_FAILURE,
    /** It has not returned by the time that the player leaves. */
    DELAY
  }

  private final Fault fault;
  private @Nullable Operation failing;
  private final Map<Location, Site> lastWrites = new HashMap<>();
  private final Set<Location> readState = new LinkedHashSet<>();

  private boolean isStateDoubtful;
  private boolean hasLeft;
  private final Set<Site> vagueWrites = new HashSet<>();
  private final Set<Context> hung = new HashSet<>();

  FailingPlan(TrialVisit trial, Fault fault) {
    super(trial);
    this.fault = fault;
  }

  /** A load that fails was made, so a store that might not have been opened is there. */
  @Override
  public Value onTest(Expr condition, Value value) {
    List<Atom> present = value.truthy().atoms();
    boolean isStore = !present.isEmpty();
    for (Atom atom : present) {
      isStore &= atom instanceof Atom.Store;
    }
    return isStore ? value.truthy() : value;
  }

  @Override
  public Outcome outcome(Operation operation, List<Address> addresses) {
    if (!setsUp()
        || !operation.reads()
        || !isAboutSave(addresses)
        || (fault == Fault.ONE_FAILURE && failing != null)) {
      return Outcome.SUCCEEDS;
    }
    // After a GetAsync has failed, an UpdateAsync is a save, and gets through.
    failing = failing == null ? operation : failing;
    if (operation != failing && operation != Operation.GET) {
      return Outcome.SUCCEEDS;
    }
    return fault == Fault.DELAY ? Outcome.HANGS : Outcome.FAILS;
  }

  @Override
  public Value stored(List<Address> addresses) {
    return isAboutSave(addresses) ? Value.SOME.marked(Marks.STORED) : Value.UNKNOWN;
  }

  @Override
  public Value onRead(Location location, Value value) {
    if (hasLeft && fault == Fault.DELAY) {
      return value; // By now the load may have returned.
    }
    if (!setsUp() && saveMemory.receivesLoaded(location)) {
      readState.add(location);
    }
    boolean hasPlayed = !setsUp() && fault != Fault.DELAY && !isDecidedByLoad(location, value);
    Value now = hasPlayed ? play.after(location, value) : value;
    return saveMemory.receivesLoaded(location) && !now.hasMark(Marks.STORED)
        ? now.marked(Marks.DEFAULTED)
        : now;
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    if (setsUp() && saveMemory.receivesLoaded(location) && !value.is(Atom.Basic.NIL)) {
      lastWrites.put(location, site);
      isStateDoubtful |= Marks.has(guardMarks, Marks.MISSING);
    }
  }

  @Override
  public void onRequest(Effect.Request request, Values arguments, Values written) {
    if (written.first().isVague()) {
      vagueWrites.add(request.site());
    }
    // A thread gets to a second read only by a path that skips the first, as when the store is
    // absent.
    if (fault == Fault.DELAY
        && setsUp()
        && request.operation().reads()
        && isAboutSave(request.addresses())
        && !hung.add(request.context().thread())) {
      walker().stop();
    }
  }

  /**
   * Whether the walk has lost track of what a write is given, which may then be nil or real data.
   */
  boolean isVague(Effect.Request write) {
    return vagueWrites.contains(write.site());
  }

  /** A flag that only a successful load raises stays down, unless it marks unsaved changes. */
  private boolean isDecidedByLoad(Location location, Value value) {
    return !value.canBeTruthy()
        && (saveMemory.receivesLoaded(location)
            || (saveMemory.raises(location) && !play.marksChanges(location)));
  }

  /** Whether defaults were put in place under a condition that the walk cannot see into. */
  boolean isStateDoubtful() {
    return isStateDoubtful;
  }

  void endLeave() {
    hasLeft = true;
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
    for (Location location : readState.isEmpty() ? saveMemory.loadedLocations() : readState) {
      best = best == null || rank(location) > rank(best) ? location : best;
    }
    if (best == null) {
      return null;
    }
    Site filled = lastWrites.get(best);
    return filled == null
        ? new FailedLoad.State(saveMemory.loadSite(best), best.attribute(), true)
        : new FailedLoad.State(filled, best.attribute(), false);
  }

  private static int rank(Location location) {
    if (!(location.key() instanceof String key)) {
      return location.key() instanceof Variable ? 1 : 0;
    }
    if (location.isOfInstance()) {
      return key.equals("Value") || location.attribute() != null ? 3 : -1;
    }
    return Patterns.namesPlayer(key) ? 4 : 2;
  }
}
