package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import dev.saveproof.analyzer.walk.Call;
import dev.saveproof.analyzer.walk.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A delivery in which the writes of what was bought fail, and changes that none stores are in
 * focus.
 */
final class TroubledDelivery extends Delivery {
  private final Set<List<Site>> failing = new HashSet<>();
  private final Set<List<Site>> unstored = new HashSet<>();
  private final Set<Site> recordingId = new HashSet<>();
  private final List<Value> ledgers = new ArrayList<>();
  private boolean isRepeat;
  private boolean hasFailed;

  /** Whether the handler may have undone its work, or sent the player away, after a failure. */
  private boolean mayRollBack;

  TroubledDelivery(Analysis analysis, Entry handler, List<Change> grants, List<Change> ids) {
    super(analysis, handler);
    for (Change grant : grants) {
      if (grant.commits.isEmpty()) {
        unstored.add(wayTo(grant.context, grant.site));
      }
      for (Commit commit : grant.commits) {
        failing.add(wayTo(commit.context, commit.site));
      }
    }
    for (Change id : ids) {
      if (id.home != Change.Home.STORE) {
        recordingId.add(id.site);
      }
    }
    join();
  }

  /** Delivers the receipt again, if the first time left its id in memory and in no store. */
  @Nullable Site deliverAgain() {
    if (ledgers.isEmpty() || !hasFailed || mayRollBack) {
      return null;
    }
    isRepeat = true;
    return deliver();
  }

  private boolean fails(Site site) {
    return isDelivering() && (isRepeat || failing.contains(wayTo(walker().context(), site)));
  }

  private void onChange(Site site) {
    if (isDelivering() && unstored.contains(wayTo(walker().context(), site))) {
      walker().focus();
    }
  }

  @Override
  public Outcome outcomeAt(Site site, Operation operation, List<Address> addresses) {
    return operation.changesStore() && fails(site) ? Outcome.FAILS_LATE : Outcome.SUCCEEDS;
  }

  @Override
  public void onRequest(Effect.Request request, Values arguments, Values written) {
    hasFailed |= request.operation().changesStore() && fails(request.site());
  }

  @Override
  public void onAssign(Site target, Value base, Value key, Value value) {
    onChange(target);
    if (!isDelivering() || isRepeat) {
      return;
    }
    if (hasFailed && walker().isFocused()) {
      mayRollBack |=
          !walker().context().isInTransform()
              && (base.hasMark(Marks.LOADED)
                  || value.hasMark(Marks.LOADED)
                  || LibraryWrites.libraryOf(base) != null);
    } else if (recordingId.contains(target)) {
      ledgers.add(base);
    }
  }

  @Override
  public void onWrite(Location location, Value value, Site site, boolean isLasting, long guard) {
    if (location.attribute() != null) {
      onChange(site);
    }
  }

  @Override
  public void onCall(Call call) {
    mayRollBack |=
        hasFailed
            && walker().isFocused()
            && List.of("table.remove", "table.clear", "Kick").contains(call.name());
  }

  @Override
  public Value onIndex(Value base, Value key, Value result) {
    return (isRepeat || hasFailed) && isId(key)
        ? lookUp(base, result)
        : super.onIndex(base, key, result);
  }

  @Override
  public Values onResults(Call call, Values results) {
    return isRepeat && call.name().equals("table.find") && isId(call.arguments().get(1))
        ? Values.of(lookUp(call.arguments().first(), results.first()))
        : results;
  }

  /** Finds the id wherever the first delivery put it, and nowhere else. */
  private Value lookUp(Value table, Value result) {
    for (Value ledger : ledgers) {
      for (Atom atom : ledger.truthy().atoms()) {
        if (atom != Atom.Basic.SOME
            ? table.has(atom)
            : !ledger.has(Obj.class) && table.isVague() && table.hasMark(Marks.LOADED)) {
          walker().focus();
          return result.has(Obj.class) || result.has(Atom.Text.class)
              ? result.truthy().without(Atom.Basic.SOME)
              : result.has(Atom.Basic.TRUE) ? Value.TRUE : Value.SOME;
        }
      }
    }
    return result.isVague() ? Value.NIL : result;
  }

  @Override
  public @Nullable Values standIn(Call call) {
    DataLibrary library = libraryOf(call);
    if (library == null) {
      return super.standIn(call);
    }
    onChange(call.site());
    LibraryWrites.Failure failure = LibraryWrites.failureOf(library, call.name());
    if (failure == null || !fails(call.site())) {
      return null;
    }
    hasFailed = true;
    return switch (failure) {
      case THROWS -> {
        walker().fail();
        yield Values.NONE;
      }
      case REJECTS -> walker().rejected(call.site());
      case REPORTS -> {
        walker().noteFailure();
        yield Values.of(
            walker().newTable(call.site(), Map.of("success", Value.FALSE, "reason", Value.SOME)));
      }
    };
  }
}
