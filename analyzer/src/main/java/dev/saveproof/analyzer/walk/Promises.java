package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Obj;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import org.jspecify.annotations.Nullable;

/** Walks one call of the Promise library. Executors and handlers run at once, as threads. */
final class Promises {
  /** True once resolved and false once rejected. */
  private static final String STATE = "state";

  /** How long a promise from {@code Promise.delay} takes. */
  private static final String DELAY = "delay";

  private static final String FIRST = "first";
  private static final String SECOND = "second";

  private final Walker walker;
  private final Site site;

  /** The delay of the promise whose method this call is. */
  private @Nullable Value delay;

  Promises(Walker walker, Site site) {
    this.walker = walker;
    this.site = site;
  }

  static boolean isMethod(String name) {
    return switch (name) {
      case "andThen",
          "andThenCall",
          "catch",
          "finally",
          "finallyCall",
          "tap",
          "await",
          "awaitStatus",
          "expect" ->
          true;
      default -> false;
    };
  }

  private Obj create() {
    return walker.memory.adopt(Obj.madeAt(Obj.Kind.PROMISE, site, ""));
  }

  private Obj settled(Value state, Values values) {
    Obj promise = create();
    set(promise, state, values);
    return promise;
  }

  private void set(Obj promise, Value state, Values values) {
    if (walker.isAlive) {
      walker.memory.set(promise, STATE, state);
      walker.memory.set(promise, FIRST, values.first());
      walker.memory.set(promise, SECOND, values.get(1));
    }
  }

  private Value cell(Obj promise, String key) {
    Value value = walker.memory.get(promise, key).without(Atom.Basic.UNTOUCHED);
    return value.isNone() || walker.plan.skims()
        ? value.or(key.equals(STATE) ? Value.EITHER : Value.UNKNOWN)
        : value;
  }

  private Values valuesOf(Obj promise) {
    return Values.of(cell(promise, FIRST), cell(promise, SECOND));
  }

  void settle(Obj promise, boolean resolves, Values values) {
    if (!walker.memory.get(promise, STATE).has(Atom.Basic.UNTOUCHED)) {
      return;
    }
    if (resolves
        && values.first().single() instanceof Obj inner
        && inner.kind() == Obj.Kind.PROMISE) {
      set(promise, cell(inner, STATE), valuesOf(inner));
    } else {
      set(promise, Value.of(resolves), values);
    }
  }

  /** {@code Promise.name(arguments)}. */
  Values function(String name, Values arguments) {
    Value first = arguments.first();
    return switch (name) {
      case "new", "defer", "async" -> {
        Obj promise = create();
        run(
            promise,
            () ->
                walker.invoker.invoke(
                    site,
                    first,
                    Values.of(
                        Value.of(new Atom.Settler(promise, true)),
                        Value.of(new Atom.Settler(promise, false)),
                        Value.SOME)));
        yield Values.of(Value.of(promise));
      }
      case "try" -> attempt(first, arguments.drop(1));
      case "retry" -> attempt(first, arguments.drop(2));
      case "retryWithDelay" -> attempt(first, arguments.drop(3));
      case "each" ->
          attempt(
              arguments.get(1),
              Values.of(walker.heap.read(first, Value.SOME).truthy(), Value.SOME));
      case "delay" -> {
        Obj promise = settled(Value.TRUE, Values.of(Value.SOME));
        walker.memory.set(promise, DELAY, first);
        yield Values.of(Value.of(promise));
      }
      case "promisify" -> Values.of(BuiltinCalls.wrapped(first, Atom.Closure.Wrapping.PROMISE));
      case "resolve", "reject" ->
          Values.of(Value.of(settled(Value.of(name.equals("resolve")), arguments)));
      default -> {
        if (isMethod(name)) {
          yield methodOfUnknown(name, arguments);
        }
        Obj promise = settled(Value.EITHER, Values.unknown(arguments.marks()));
        if (walker.heap.staysEmpty(first)) {
          walker.memory.set(promise, DELAY, Value.of(0)); // All of no promises are done at once.
        }
        yield Values.of(Value.of(promise));
      }
    };
  }

  /** A promise of what a function returns. */
  Values attempt(Value function, Values arguments) {
    Obj promise = create();
    runHandler(promise, function, arguments);
    return Values.of(Value.of(promise));
  }

  private void run(Obj promise, Runnable body) {
    walker.threads.start(
        Context.Kind.PROMISE, site, body, error -> settle(promise, false, Values.of(error)));
  }

  private void runHandler(Obj promise, Value function, Values arguments) {
    run(
        promise,
        () -> {
          sleeps();
          settle(promise, true, walker.invoker.invoke(site, function, arguments));
        });
  }

  Values methodOfUnknown(String name, Values arguments) {
    return method(settled(Value.EITHER, Values.unknown(0)), name, arguments);
  }

  /** Whether it waits for a request that hangs. */
  private boolean isPending(Obj promise) {
    return walker.hasRequestInFlight
        && walker.memory.owns(promise)
        && walker.memory.get(promise, STATE).is(Atom.Basic.UNTOUCHED);
  }

  Values method(Obj promise, String name, Values arguments) {
    if (isPending(promise)) {
      if (name.startsWith("await") || name.equals("expect")) {
        walker.threads.stop();
      }
      return Values.of(Value.of(promise));
    }
    Value state = cell(promise, STATE);
    Values values = valuesOf(promise);
    Value first = arguments.first();
    delay = promise.recorded(DELAY);
    switch (name) {
      case "await", "awaitStatus", "expect" -> {
        if (!sleeps()) {
          walker.yields(site, Effect.Yield.Cause.EVENT);
        }
        if (name.equals("expect")) {
          return walker.heap.canIndex(state) ? values : Values.NONE;
        }
        return values.after(name.equals("await") ? state : Value.SOME);
      }
      case "andThen" -> {
        return chain(state, values, first, arguments.get(1), values);
      }
      case "andThenCall" -> {
        return chain(state, values, first, Value.NIL, arguments.drop(1));
      }
      case "catch" -> {
        return chain(state, values, Value.NIL, first, values);
      }
      case "tap" -> chain(state, values, first, Value.NIL, values);
      case "finally", "finallyCall" ->
          attempt(first, name.equals("finally") ? Values.of(Value.SOME) : arguments.drop(1));
      default -> {}
    }
    return Values.of(Value.of(promise));
  }

  private Values chain(
      Value state, Values values, Value onResolved, Value onRejected, Values passed) {
    Obj next = create();
    walker.branch(
        state,
        () -> handle(next, onResolved, true, onResolved.canBeTruthy() ? passed : values),
        () -> handle(next, onRejected, false, values));
    return Values.of(Value.of(next));
  }

  private Values handle(Obj next, Value handler, boolean isResolved, Values values) {
    if (handler.canBeTruthy()) {
      runHandler(next, handler, values);
    } else {
      settle(next, isResolved, values);
    }
    return Values.NONE;
  }

  private boolean sleeps() {
    if (delay != null) {
      walker.threads.sleep(site, delay);
    }
    return delay != null;
  }
}
