package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A new arrival's load fails past all its retries; after the join, the store has recovered. */
final class FailingPlan extends Plan {
  private final LearningPlan learned;
  private @Nullable Operation failing;
  private @Nullable Site defaultsSite;
  private boolean isJoining = true;

  FailingPlan(LearningPlan learned) {
    this.learned = learned;
  }

  void endJoin() {
    isJoining = false;
  }

  /** Where lasting memory that should have got the loaded data gets something else. */
  @Nullable Site defaultsSite() {
    return defaultsSite;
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
  public Value onRead(Location location, Value value) {
    Value now = isJoining ? value : learned.play.after(location, value);
    return learned.receivesLoaded(location) && !now.hasMark(Marks.STORED)
        ? now.marked(Marks.DEFAULTED)
        : now;
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    if (isJoining
        && isLasting
        && defaultsSite == null
        && learned.receivesLoaded(location)
        && !value.is(Atom.Basic.NIL)) {
      defaultsSite = site;
    }
  }
}
