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
import dev.saveproof.grammar.tree.BinaryOperator;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Node;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A delivery in which every request succeeds. It learns what the handler changes and writes. */
final class SmoothDelivery extends Delivery {
  final List<Change> changes;
  private final Journal journal;
  private final SavedState saved;

  /** What the handler has searched lists for, besides the id. */
  private final List<Value> sought = new ArrayList<>();

  private final int afterJoin;
  private boolean isSaving;

  /** Where the handler looks at what a library says has been stored. */
  @Nullable Site confirmation;

  /** Whether the id goes into a copy of the save that the walk lost track of. */
  boolean mayStoreId;

  SmoothDelivery(Analysis analysis, Entry handler) {
    super(analysis, handler);
    saved = new SavedState(!libraries.isEmpty());
    journal = new Journal(analysis.world(), walker());
    changes = journal.changes;
    join();
    sought.clear();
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
      if (change.home == Change.Home.MEMORY && saved.includes(change)) {
        saved.addTables(walker().memory(), change.value);
      }
    }
    for (Change change : changes) {
      mayStoreId |=
          change.recordsId
              && (change.base.hasMark(Marks.LOADED) || change.base.isVague())
              && !saved.includes(change);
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
    Change change = journal.describe(site, home, base, key, value);
    if (isSaving) {
      saved.addOwn(change);
    } else {
      journal.add(change);
    }
    return change;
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
    change.accumulates |= (isInsertion && !wasSought(value)) || key.pattern().equals("Parent");
  }

  /** An item that is added only if it is missing is not added twice. */
  private boolean wasSought(Value item) {
    for (Value other : sought) {
      if (!item.has(Obj.class) && item.truthy().atoms().stream().allMatch(other::has)) {
        return true;
      }
    }
    return false;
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
    if (operator.isEquality()) {
      if (isId(left) ? right.isVague() : isId(right) && left.isVague()) {
        journal.lookups.add(isId(left) ? right : left);
      } else if (left.hasMark(Marks.LOOPS) != right.hasMark(Marks.LOOPS)) {
        Value entry = left.hasMark(Marks.LOOPS) ? left : right;
        if (entry.isVague()) {
          sought.add(left.hasMark(Marks.LOOPS) ? right : left);
        }
      }
      return super.onOperation(node, operator, left, right, result).unmarked(ID);
    }
    if (operator == BinaryOperator.MULTIPLY) {
      result = result.unmarked(PRICE); // A rate makes a grant of a price.
    }
    boolean isSum =
        (operator == BinaryOperator.ADD || operator == BinaryOperator.MULTIPLY)
            && (node instanceof Stat.CompoundAssign
                || result.hasMark(Marks.LOADED | STORED)
                || (operator == BinaryOperator.ADD
                    && !result.hasMark(Marks.CLOCK)
                    && (result.isVague() || result.hasMark(Marks.MEMORY))));
    if (isSum && result.hasMark(STORED) && !result.hasMark(Marks.CLOCK | Marks.LOOPS)) {
      change(
          walker().site(node),
          Change.Home.STORE,
          Value.NONE,
          Value.NONE,
          result.marked(Journal.SUM));
    }
    return isSum
        ? result.marked(Journal.SUM)
        : super.onOperation(node, operator, left, right, result);
  }

  @Override
  public Value onIndex(Value base, Value key, Value result) {
    if (isId(key)) {
      journal.lookups.add(base);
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
    if (List.of("table.find", "string.find", "string.match").contains(call.name())
        && isId(arguments.get(1))) {
      journal.lookups.add(arguments.first());
    } else if (call.name().equals("table.find")) {
      sought.add(arguments.get(1));
    } else if (call.name().equals("find") && isId(arguments.first())) {
      journal.lookups.add(call.target());
    } else if (isSaving && Method.named(call.name()) == Method.CHILDREN) {
      saved.addFolders(call.target());
    } else if (Method.named(call.name()) == Method.ENCODE && !setsUp()) {
      walker().note(Method.ENCODE, arguments.first());
    }
  }

  @Override
  public void onEscape(Values values) {
    for (int i = 0; i < values.size(); i++) {
      if (isSaving) {
        saved.addTables(walker().memory(), values.get(i));
      } else if (i > 0 && isId(values.get(i)) && values.first().hasMark(Marks.LOADED | STORED)) {
        journal.lookups.add(values.first());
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
      Value value = written.first();
      saved.addTables(
          walker().memory(), value.has(Obj.class) ? value : walker().noted(Method.ENCODE));
      saved.isKnown |= isSaving;
    }
    if (Marks.has(walker().deepMarks(written.get(2)), ID)) {
      change(request.site(), Change.Home.STORE, Value.NONE, Value.NONE.marked(ID), Value.TRUE);
    }
    if (isIncrement) {
      change(
          request.site(),
          Change.Home.STORE,
          Value.NONE,
          Value.NONE,
          arguments.get(1).marked(Journal.SUM));
    }
    if (!isSaving) {
      journal.commit(
          request.site(),
          false,
          home -> home == Change.Home.STORE || (isSave && home == Change.Home.MEMORY));
    }
  }

  @Override
  public void onEffect(Effect effect) {
    if (isDelivering()
        && effect instanceof Effect.Yield wait
        && effect.context().isInEntryThread()
        && ((wait.cause() == Effect.Yield.Cause.EVENT && !isForEngine(wait.site()))
            || (wait.isSleep() && effect.context().inThread(Context.Kind.LOOP) != null))) {
      journal.commit(effect.site(), true, home -> home != Change.Home.STORE);
    }
  }

  /** Whether a wait is for a signal such as {@code CharacterAdded}, which tells of no save. */
  private static boolean isForEngine(Site wait) {
    return wait.node() instanceof Expr.MethodCall call
        && call.object() instanceof Expr.Field signal
        && Trigger.ofMember(signal.name()) == Trigger.CHARACTER;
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
      Value given =
          call.name().equals("Increment") ? call.arguments().first().marked(Journal.SUM) : value;
      change(call.site(), Change.Home.LIBRARY, call.target(), Value.NONE, given);
    }
    if (LibraryWrites.failureOf(library, call.name()) != null) {
      journal.commit(call.site(), false, home -> home != Change.Home.STORE);
    }
    return null;
  }
}
