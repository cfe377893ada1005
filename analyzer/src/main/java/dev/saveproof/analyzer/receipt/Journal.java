package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.analyzer.walk.World;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The changes and writes of one delivery, and which of them follow which on some path. */
final class Journal {
  /** From a sum with something that was there before. */
  static final long SUM = Marks.spare(2);

  private static final int MAX_CHANGES = 600;

  /** A loop that copies or cleans a save must leave room for the grant. */
  private static final int MAX_PER_SITE = 12;

  final List<Change> changes = new ArrayList<>();

  /** What the purchase's id has been sought in so far. */
  final List<Value> lookups = new ArrayList<>();

  private final List<Commit> commits = new ArrayList<>();
  private final Map<Site, Integer> counts = new HashMap<>();
  private final World world;
  private final Walker walker;

  Journal(World world, Walker walker) {
    this.world = world;
    this.walker = walker;
  }

  Change describe(Site site, Change.Home home, Value base, Value key, Value value) {
    Change change = new Change(site, walker.context(), home, base, key, value);
    long marks = walker.deepMarks(value);
    // A table that is put back where it was brings along all that has been done to it.
    boolean isPutBack =
        home != Change.Home.LIBRARY
            && value.has(Obj.class)
            && value.hasMark(Marks.LOADED | Delivery.STORED);
    change.recordsId = key.hasMark(Delivery.ID) || (Marks.has(marks, Delivery.ID) && !isPutBack);
    change.accumulates = Marks.has(marks, SUM) || key.hasMark(Marks.SERVER);
    change.isBookkeeping =
        isPutBack
            || isEmptyTable(value)
            || (home == Change.Home.STORE
                && Marks.has(marks, Delivery.PRICE)
                && !Marks.has(marks, Delivery.ID));
    FunctionThing owner = world.flow().owner(site);
    if (world.relevance().includes(owner) || walker.context().isInTransform()) {
      change.storeCode = owner;
    }
    change.lookups.addAll(lookups);
    for (Commit commit : commits) {
      if (walker.noted(commit.site).canBeTruthy()) {
        change.follows.add(commit);
      }
    }

    return change;
  }

  void add(Change change) {
    if (counts.merge(change.site, 1, Integer::sum) <= MAX_PER_SITE
        && changes.size() < MAX_CHANGES) {
      changes.add(change);
      walker.note(change, Value.TRUE);
    }
  }

  private boolean isEmptyTable(Value value) {
    for (Atom atom : value.atoms()) {
      if (atom instanceof Obj table
          && table.site() != null
          && table.site().node() instanceof Expr.Table constructor
          && constructor.items().isEmpty()
          && walker.memory().keys(table).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Notes a write, or a wait for one, of the changes so far that live in certain places. */
  void commit(Site site, boolean isWait, Predicate<Change.Home> stores) {
    Commit commit = new Commit(site, walker.context(), isWait);
    commits.add(commit);
    walker.note(site, Value.TRUE);
    for (Change change : changes) {
      if (stores.test(change.home) && walker.noted(change).canBeTruthy()) {
        change.commits.add(commit);
        if (!isWait) {
          walker.note(change, Value.NIL);
        }
      }
    }
  }
}
