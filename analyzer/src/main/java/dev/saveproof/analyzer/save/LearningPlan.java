package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Node;
import java.util.ArrayList;
import java.util.List;

/** Lets a save's load end either way, and notes what the join does to memory. */
final class LearningPlan extends StayPlan {
  private record Change(Location location, Value value, Site site, boolean isLasting) {}

  private final List<Change> changes = new ArrayList<>();
  final SaveMemory memory = new SaveMemory();
  private boolean keepsLoaded;

  LearningPlan(World world, Address address, Route route) {
    super(address, route, new Play(world));
  }

  private boolean holdsLoaded(Value value) {
    return Marks.has(walker().deepMarks(value), Marks.LOADED);
  }

  @Override
  void endJoin() {
    super.endJoin();
    for (Change change : changes) {
      if (change.value().has(Atom.Basic.TRUE)) {
        memory.raised.add(change.location());
      }
      if (change.isLasting()) {
        memory.setUp.merge(change.location(), change.value(), Value::or);
      }
      if (holdsLoaded(change.value())) {
        memory.loaded.putIfAbsent(change.location(), change.site());
        keepsLoaded |= change.isLasting();
      }
    }
    changes.clear();
  }

  /** Whether the loaded data, or something decided by it, outlives the join. */
  boolean keepsLoaded() {
    return keepsLoaded;
  }

  @Override
  public Outcome outcome(Operation operation, List<Address> addresses) {
    return setsUp() && operation.reads() && isAboutSave(addresses)
        ? Outcome.EITHER
        : Outcome.SUCCEEDS;
  }

  @Override
  public Value stored(List<Address> addresses) {
    return isAboutSave(addresses)
        ? Value.UNKNOWN.marked(setsUp() ? Marks.LOADED : Marks.STORED)
        : Value.UNKNOWN;
  }

  @Override
  public void onWrite(
      Location location, Value value, Site site, boolean isLasting, long guardMarks) {
    if (setsUp()) {
      changes.add(new Change(location, value, site, isLasting));
      keepsLoaded |= isLasting && Marks.has(guardMarks, Marks.LOADED);
    }
  }

  @Override
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    memory.isAdvancedByJoin |=
        setsUp()
            && operator == BinaryOperator.ADD
            && left.hasMark(Marks.LOADED)
            && right.number() == 1
            && walker().context().inThread(Context.Kind.LOOP) == null;
    return result;
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    for (Atom atom : setsUp() && key.hasMark(Marks.LOOPS) ? value.atoms() : List.<Atom>of()) {
      memory.isFilledFromTemplate |=
          atom instanceof Obj table
              && table.kind() == Obj.Kind.TABLE
              && !walker().memory().owns(table);
    }
  }

  @Override
  public void onEscape(Values values) {
    for (int i = 0; i < values.size() && setsUp() && !keepsLoaded; i++) {
      keepsLoaded = holdsLoaded(values.get(i));
    }
  }
}
