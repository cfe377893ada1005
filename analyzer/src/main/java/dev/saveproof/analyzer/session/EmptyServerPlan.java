package dev.saveproof.analyzer.session;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.VisitPlan;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The only player leaves, their save hangs in flight, and the empty server closes. */
final class EmptyServerPlan extends VisitPlan {
  private final Set<Location> written = new HashSet<>();

  /** The counts that the leave handler lowers before its write, and not after. */
  private final Set<Location> countedOff = new HashSet<>();

  private boolean writesHang;
  private boolean isClosing;
  private boolean hasStalled;

  EmptyServerPlan(Analysis analysis, PlayerSave save) {
    super(analysis, save);
  }

  /** Walks before this show which counts the leave handler lowers once its write is done. */
  void hangWrites() {
    writesHang = true;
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
    if (setsUp() || !writesHang || !operation.replaces() || !isAboutSave(addresses)) {
      return Outcome.SUCCEEDS;
    }
    for (Location location : isClosing ? Set.<Location>of() : written) {
      if (walker().noted(location).is(Atom.Basic.TRUE)) {
        countedOff.add(location);
      }
    }
    return Outcome.HANGS;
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
    boolean isUntouched = value.has(zero.atoms().get(0)) && !written.contains(location);
    return isUntouched || countedOff.contains(location) ? zero : value;
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    if (setsUp() || writesHang || isLowering(site)) {
      written.add(location);
    }
    if (isLasting && !setsUp()) {
      walker().note(location, Value.of(isLowering(site)));
    }
    if (isClosing) {
      countedOff.remove(location);
    }
  }

  private static boolean isLowering(Site target) {
    Node statement = target.parent();
    return statement instanceof Stat.CompoundAssign compound
        ? compound.operator() == BinaryOperator.SUBTRACT
        : statement instanceof Stat.Assign assign
            && assign.values().get(0) instanceof Expr.Binary difference
            && difference.operator() == BinaryOperator.SUBTRACT;
  }

  @Override
  public void onStall() {
    hasStalled |= walker().context().isInEntryThread();
  }
}
