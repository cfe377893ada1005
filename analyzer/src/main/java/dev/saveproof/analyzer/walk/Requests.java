package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Address;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Operation;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Walks one data store request. */
final class Requests {
  private static final Value PAGES = Value.of(new Atom.Named(new Thing.Pages()));

  private final Walker walker;
  private final Site site;
  private final Set<FunctionThing> transformFunctions = new HashSet<>();

  Requests(Walker walker, Site site) {
    this.walker = walker;
    this.site = site;
  }

  static boolean isStoreLike(Atom atom) {
    return atom instanceof Atom.Store
        || (atom instanceof Atom.Named named && named.thing() instanceof Thing.Pages);
  }

  /** Whether a call that is a request for some receivers can be one for this receiver. */
  static boolean canReceive(Value receiver, Operation operation) {
    for (Atom atom : receiver.atoms()) {
      if (isStoreLike(atom)) {
        return true;
      }
    }
    return operation == Operation.LIST_STORES;
  }

  /** {@code store[names]}. */
  static Value methodsNamed(Value names) {
    Value methods = Value.NONE;
    for (Atom atom : names.atoms()) {
      Operation operation = atom instanceof Atom.Text text ? Operation.named(text.pattern()) : null;
      methods =
          methods.or(
              operation == null
                  ? Value.UNKNOWN
                  : Value.of(new Atom.Named(new Thing.RequestMethod(operation))));
    }
    return methods;
  }

  Values request(Operation operation, Value stores, Values arguments) {
    List<Address> addresses = addresses(stores, arguments.first().pattern());
    Plan.Outcome outcome = walker.plan.outcomeAt(site, operation, addresses);
    Value stored = walker.plan.stored(addresses);
    Values all = operation == Operation.SET ? arguments.drop(1) : Values.NONE;
    if (operation == Operation.UPDATE && outcome != Plan.Outcome.FAILS) {
      all = transform(arguments.get(1), stored, addresses);
    }
    Value written = all.first();
    boolean storesValue = !written.is(Atom.Basic.NIL) && !arguments.first().is(Atom.Basic.NIL);
    long valueMarks =
        walker.memory.deepMarks(written) | (written.hasMark(Marks.STORED) ? walker.spilled : 0);
    long keyMarks = arguments.first().marks() | stores.marks() | walker.playerLoops;
    Effect.Request request =
        new Effect.Request(
            walker.context,
            site,
            operation,
            addresses,
            keyMarks,
            valueMarks,
            walker.guard,
            storesValue || (operation.replaces() && walker.plan.skims()),
            transformFunctions,
            new Restart.Request(stores, arguments, walker.frame));
    walker.emit(request);
    if (walker.isAlive) {
      walker.plan.onRequest(request, arguments, all);
    }
    walker.isFocused |= walker.plan.focusesOnWrites() && operation.replaces() && walker.isAlive;
    if (outcome == Plan.Outcome.FAILS || outcome == Plan.Outcome.FAILS_LATE) {
      walker.fail();
    } else if (outcome == Plan.Outcome.EITHER) {
      walker.threads.mayRaise();
    } else if (outcome == Plan.Outcome.HANGS && walker.isAlive) {
      walker.hasRequestInFlight = true;
      walker.isFocused = true;
      walker.threads.stop();
    }
    Values answer = answer(operation, written, stored);
    return walker.isAlive ? walker.plan.onAnswer(request, answer) : answer;
  }

  private static Values answer(Operation operation, Value written, Value stored) {
    if (operation.returnsPages()) {
      return Values.of(PAGES);
    }
    return operation == Operation.SET
        ? Values.of(Value.SOME)
        : Values.of(operation == Operation.UPDATE ? written.or(stored) : stored, Value.UNKNOWN);
  }

  private static List<Address> addresses(Value stores, String key) {
    List<Address> addresses = new ArrayList<>();
    for (Atom atom : stores.atoms()) {
      if (atom instanceof Atom.Store store) {
        addresses.add(store.address().withKey(key));
      }
    }
    return addresses.isEmpty()
        ? List.of(Statics.unknownStore(null).address().withKey(key))
        : addresses;
  }

  /** What the transform returns. One that always throws writes nothing. */
  private Values transform(Value function, Value stored, List<Address> addresses) {
    if (walker.isQuiet() || !walker.isAlive) {
      return Values.of(Value.UNKNOWN);
    }
    Context outer = walker.context;
    Set<FunctionThing> outerTransform = walker.transform;
    walker.context = outer.inside(Context.Kind.TRANSFORM, site, null);
    walker.transform = transformFunctions;
    walker.transformMark = walker.memory.mark();
    Values given =
        walker.plan.onTransform(
            site, addresses, Values.of(stored, Value.UNKNOWN.marked(stored.marks())));
    Values results = walker.threads.guarded(() -> walker.invoker.invoke(site, function, given));
    walker.transform = outerTransform;
    walker.context = outer;
    return results == null ? Values.NONE : results;
  }
}
