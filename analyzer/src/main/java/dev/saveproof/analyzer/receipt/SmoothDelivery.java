package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Location;
import dev.saveproof.analyzer.walk.Walker;
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A delivery in which every request succeeds. It learns what the handler changes and writes. */
final class SmoothDelivery extends Delivery {
  /** From a sum with something that was there before. */
  private static final long SUM = Marks.spare(2);

  private static final int MAX_CHANGES = 400;

  final List<Change> changes = new ArrayList<>();
  private final List<Commit> commits = new ArrayList<>();
  private final List<Value> lookups = new ArrayList<>();
  private final SavedState saved;
  private final int afterJoin;
  private boolean isSaving;

  /** Where the handler looks at what a library says has been stored. */
  @Nullable Site confirmation;

  /** Whether the id goes into a copy of the save that the walk lost track of. */
  boolean mayStoreId;

  SmoothDelivery(Analysis analysis, Entry handler) {
    super(analysis, handler);
    saved = new SavedState(!libraries.isEmpty());
    join();
    afterJoin = walker().memory().mark();
    deliver();
    isSaving = true;
    for (PlayerSave save : changes.isEmpty() ? List.<PlayerSave>of() : analysis.playerSaves()) {
      Context start = routineSave(save);
      if (start != null) {
        walker().tryOut(start);
      }
    }
    for (Change change : changes) {
      mayStoreId |=
          change.recordsId && change.base.hasMark(Marks.LOADED) && !saved.includes(change);
    }
    changes.removeIf(change -> !saved.includes(change));
  }

  private static @Nullable Context routineSave(PlayerSave save) {
    for (Trigger trigger : List.of(Trigger.LEAVE, Trigger.CLOSE, Trigger.EXPORT)) {
      for (Effect.Request write : save.writes()) {
        if (write.trigger() == trigger) {
          return Context.of(write.context().entry());
        }
      }
    }
    return null;
  }

  private Change change(Site site, Change.Home home, Value base, Value key, Value value) {
    Walker walker = walker();
    Change change = new Change(site, walker.context(), home, base, key, value);
    long marks = walker.deepMarks(value);
    // A table that is put back where it was brings along all that has been done to it.
    boolean isPutBack =
        home != Change.Home.LIBRARY && value.has(Obj.class) && value.hasMark(Marks.LOADED | STORED);
    change.recordsId = key.hasMark(ID) || (Marks.has(marks, ID) && !isPutBack);
    change.accumulates = Marks.has(marks, SUM) || key.hasMark(Marks.SERVER);
    change.isBookkeeping =
        isPutBack || isEmptyTable(value) || (Marks.has(marks, PRICE) && !Marks.has(marks, ID));
    FunctionThing owner = analysis.world().flow().owner(site);
    if (analysis.world().relevance().includes(owner)
        || walker.context().inThread(Context.Kind.TRANSFORM) != null) {
      change.storeCode = owner;
    }
    change.lookups.addAll(lookups);
    for (Commit commit : commits) {
      if (walker.noted(commit.site).canBeTruthy()) {
        change.follows.add(commit);
      }
    }
    boolean isScratch =
        home == Change.Home.MEMORY && isNew(base) && !change.accumulates && !change.recordsId;
    if (isSaving) {
      saved.addOwn(change);
    } else if (changes.size() < (isScratch ? MAX_CHANGES / 2 : MAX_CHANGES)) {
      changes.add(change);
      walker.note(change, Value.TRUE);
    }
    return change;
  }

  private boolean isEmptyTable(Value value) {
    for (Atom atom : value.atoms()) {
      if (atom instanceof Obj table
          && table.site() != null
          && table.site().node() instanceof Expr.Table constructor
          && constructor.items().isEmpty()
          && walker().memory().keys(table).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private void commit(Site site, boolean isWait, Predicate<Change.Home> stores) {
    Commit commit = new Commit(site, walker().context(), isWait);
    commits.add(commit);
    walker().note(site, Value.TRUE);
    for (Change change : changes) {
      if (stores.test(change.home) && walker().noted(change).canBeTruthy()) {
        change.commits.add(commit);
        if (!isWait) {
          walker().note(change, Value.NIL);
        }
      }
    }
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    if (setsUp()) {
      return;
    }
    boolean isInsertion = Syntax.isCall(target.node()) && key.is(Atom.Basic.SOME);
    Change.Home home =
        LibraryWrites.libraryOf(base) != null
            ? Change.Home.LIBRARY
            : base.hasMark(STORED) ? Change.Home.STORE : Change.Home.MEMORY;
    boolean wasSaving = isSaving;
    isSaving = false;
    boolean wasLoaded =
        base.hasMark(Marks.LOADED)
            || walker().index(base, key).hasMark(Marks.LOADED)
            || (base.single() instanceof Obj merged
                && walker().memory().get(merged, Obj.REST).hasMark(Marks.LOADED));
    isSaving = wasSaving;
    Change change = change(target, home, base, key, value);
    change.wasLoaded = wasLoaded;
    change.isInNewTable = isNew(base);
    change.accumulates |= isInsertion || key.pattern().equals("Parent");
  }

  private boolean isNew(Value tables) {
    for (Atom atom : tables.truthy().atoms()) {
      if (!(atom instanceof Obj table && walker().memory().hasMadeSince(afterJoin, table))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void onWrite(Location location, Value value, Site site, boolean isLasting, long guard) {
    if (!setsUp() && location.attribute() != null && location.holder() instanceof Obj instance) {
      change(site, Change.Home.MEMORY, Value.of(instance), Value.of((String) location.key()), value)
              .wasLoaded =
          receivesLoaded(location);
    }
  }

  @Override
  public Value onOperation(
      Node node, BinaryOperator operator, Value left, Value right, Value result) {
    if (setsUp()) {
      return result;
    }
    if (operator == BinaryOperator.EQUAL || operator == BinaryOperator.NOT_EQUAL) {
      if (isId(left) ? right.isVague() : isId(right) && left.isVague()) {
        lookups.add(isId(left) ? right : left);
      }
      return super.onOperation(node, operator, left, right, result).unmarked(ID);
    }
    boolean isSum =
        (operator == BinaryOperator.ADD || operator == BinaryOperator.MULTIPLY)
            && (node instanceof Stat.CompoundAssign
                || result.hasMark(Marks.LOADED | STORED)
                || (operator == BinaryOperator.ADD
                    && !result.hasMark(Marks.CLOCK)
                    && (result.isVague() || result.hasMark(Marks.MEMORY))));
    if (isSum && result.hasMark(STORED) && !result.hasMark(Marks.CLOCK | Marks.LOOPS)) {
      change(walker().site(node), Change.Home.STORE, Value.NONE, Value.NONE, result.marked(SUM));
    }
    return isSum ? result.marked(SUM) : super.onOperation(node, operator, left, right, result);
  }

  @Override
  public Value onIndex(Value base, Value key, Value result) {
    if (isId(key)) {
      lookups.add(base);
    }
    return super.onIndex(base, key, result);
  }

  @Override
  public Value onValue(Expr expr, Value value) {
    if (expr instanceof Expr.Field field
        && isDelivering()
        && LibraryWrites.confirms(field.name())) {
      confirmation = walker().site(expr);
    }
    return value;
  }

  @Override
  public void onCall(Call call) {
    Values arguments = call.arguments();
    if (call.name().equals("table.find") && isId(arguments.get(1))) {
      lookups.add(arguments.first());
    } else if (isSaving && Method.named(call.name()) == Method.CHILDREN) {
      saved.addFolders(call.target());
    } else if (Method.named(call.name()) == Method.ENCODE && (isSaving || isDelivering())) {
      saved.addTables(walker().memory(), arguments.first());
    }
  }

  @Override
  public void onEscape(Values values) {
    for (int i = 0; i < values.size(); i++) {
      if (isSaving) {
        saved.addTables(walker().memory(), values.get(i));
      } else if (i > 0 && isId(values.get(i)) && values.first().hasMark(Marks.LOADED | STORED)) {
        lookups.add(values.first());
      }
    }
  }

  @Override
  public void onEnter(FunctionThing function) {
    if (isSaving) {
      saved.functions.add(function);
    }
  }

  @Override
  public Value onRead(Location location, Value value) {
    if (isSaving) {
      saved.reads.add(location);
    }
    return value;
  }

  @Override
  public void onRequest(Effect.Request request, Values arguments, Values written) {
    Address address = request.addresses().get(0);
    boolean isSave = isSave(request.addresses());
    boolean isIncrement = request.operation() == Operation.INCREMENT;
    if (setsUp()
        || !(isIncrement || (request.operation().replaces() && request.storesValue()))
        || !(isSave
            || (address.namesPlayer()
                && !address.isOrdered()
                && !isHistory(request.addresses())))) {
      return;
    }
    if (isSave) {
      saved.addTables(walker().memory(), written.first());
      saved.isKnown |= isSaving;
    }
    if (isIncrement) {
      change(
          request.site(), Change.Home.STORE, Value.NONE, Value.NONE, arguments.get(1).marked(SUM));
    }
    if (!isSaving) {
      commit(
          request.site(),
          false,
          home -> home == Change.Home.STORE || (isSave && home == Change.Home.MEMORY));
    }
  }

  @Override
  public void onEffect(Effect effect) {
    if (isDelivering()
        && effect instanceof Effect.Yield wait
        && effect.context().thread().kind() == Context.Kind.ENTRY
        && (wait.cause() == Effect.Yield.Cause.EVENT
            || (wait.cause() == Effect.Yield.Cause.SLEEP
                && effect.context().inThread(Context.Kind.LOOP) != null))) {
      commit(effect.site(), true, home -> home != Change.Home.STORE);
    }
  }

  @Override
  public @Nullable Values standIn(Call call) {
    DataLibrary library = libraryOf(call);
    if (library == null) {
      return super.standIn(call);
    }
    if (LibraryWrites.changes(call.name())) {
      Value value = call.arguments().get(Math.max(0, call.arguments().size() - 1));
      if (value.has(Atom.Closure.class)) {
        value = walker().call(call.site(), value, Values.of(call.target())).first();
      }
      Value given = call.name().equals("Increment") ? call.arguments().first().marked(SUM) : value;
      change(call.site(), Change.Home.LIBRARY, call.target(), Value.NONE, given);
    }
    if (LibraryWrites.failureOf(library, call.name()) != null) {
      commit(call.site(), false, home -> home != Change.Home.STORE);
    }
    return null;
  }
}
