package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.VisitPlan;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The only player leaves, their save hangs in flight, and the empty server closes. */
final class EmptyServerPlan extends VisitPlan {
  private final Set<Location> written = new HashSet<>();
  private boolean isClosing;
  private boolean hasStalled;

  EmptyServerPlan(Analysis analysis, PlayerSave save) {
    super(analysis, save);
  }

  /** The next walk is of a callback. */
  void close() {
    isClosing = true;
    hasStalled = false;
  }

  /** Whether the callback's own thread can wait for ever. */
  boolean hasStalled() {
    return hasStalled;
  }

  @Override
  public Outcome outcome(Operation operation, List<Address> addresses) {
    return !setsUp() && operation.replaces() && isAboutSave(addresses)
        ? Outcome.HANGS
        : Outcome.SUCCEEDS;
  }

  /** What the leave handler does to a counter matters as much as its way to the write. */
  @Override
  public boolean canHurry() {
    return false;
  }

  @Override
  public boolean isServerEmpty() {
    return isClosing;
  }

  @Override
  public boolean isPristine(Location location) {
    return super.isPristine(location) || (isClosing && location.isKeyedByPlayer());
  }

  @Override
  public Value onRead(Location location, Value value) {
    if (!isClosing) {
      return super.onRead(location, value);
    }
    // A count that the leave handler has not touched says nothing of its save.
    Value zero = Value.of(0);
    return value.has(zero.atoms().get(0)) && !written.contains(location) ? zero : value;
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    written.add(location);
  }

  @Override
  public void onStall() {
    hasStalled |= walker().context().isInEntryThread();
  }
}
