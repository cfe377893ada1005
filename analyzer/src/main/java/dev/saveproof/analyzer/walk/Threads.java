package dev.saveproof.analyzer.walk;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.flow.FunctionThing;
import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import dev.saveproof.analyzer.value.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Threads and errors: where a path goes when it throws, or never goes on. */
final class Threads {
  /** What {@code coroutine.running} gives. */
  static final Value SUSPENDED = Value.of(new Atom.Named(new Thing.Standard("thread")));

  /** The topics under which the values that a thread is resumed with wait for it. */
  private static final List<Object> RESUMPTION = List.of(new Object(), new Object(), new Object());

  private static final Object IS_RESUMED = new Object();

  private final Walker walker;
  private final List<Context> postponed = new ArrayList<>();
  private final Deque<Runnable> deferred = new ArrayDeque<>();
  private @Nullable Junction catcher;
  private @Nullable Junction end;

  /** What a protected call does with an error instead of returning it. */
  private @Nullable Consumer<Value> onError;

  Threads(Walker walker) {
    this.walker = walker;
  }

  List<Context> postponed() {
    return postponed;
  }

  void raise(Value thrown) {
    Value error = walker.isAlive ? walker.plan.onThrow(thrown) : thrown;
    if (onError != null && walker.isAlive) {
      onError.accept(error);
    }
    Objects.requireNonNull(catcher).arrive(Values.of(Value.FALSE, error));
  }

  /** The current path may throw here, and may go on. */
  void mayRaise() {
    walker.branch(
        Value.EITHER,
        () -> {
          raise(Value.SOME);
          return Values.NONE;
        },
        () -> Values.NONE);
  }

  /** The current thread yields, so whatever started it may go on from here. */
  void suspend() {
    if (walker.context.thread().kind() == Context.Kind.ENTRY) {
      runDeferred();
    }
    Junction done = Objects.requireNonNull(end);
    if (walker.plan.interleaves()
        && done.arrivals() == 0
        && walker.transform == null
        && walker.context.thread().kind() == Context.Kind.THREAD) {
      done.note(Values.NONE);
    }
  }

  /** The current path waits for ever. What it has done stays done. */
  void stop() {
    if (walker.isAlive) {
      walker.plan.onStall();
    }
    Objects.requireNonNull(end).arrive(Values.NONE);
  }

  /** Runs a thread to its end. Null if it never returns. */
  @Nullable Values guarded(Supplier<Values> body) {
    return guarded(body, null);
  }

  private @Nullable Values guarded(Supplier<Values> body, @Nullable Consumer<Value> errorHandler) {
    Junction outerCatcher = catcher;
    Junction outerEnd = end;
    Consumer<Value> outerHandler = onError;
    Junction done = new Junction(walker);
    catcher = done;
    end = done;
    onError = errorHandler;
    Values values = body.get();
    boolean hasReturned = walker.isAlive;
    done.close(Values.NONE);
    if (!walker.isAlive) {
      done.rewind();
    }
    catcher = outerCatcher;
    end = outerEnd;
    onError = outerHandler;
    return hasReturned ? values : null;
  }

  /** {@code pcall}: true and the body's values, or false and the error. */
  Values protect(Site site, Supplier<Values> body) {
    Junction outerCatcher = catcher;
    Consumer<Value> outerHandler = onError;
    Context outer = walker.context;
    Junction done = new Junction(walker);
    catcher = done;
    onError = null;
    walker.context = outer.inside(Context.Kind.PCALL, site, null);
    if (walker.plan.skims()) {
      done.note(Values.of(Value.FALSE, Value.SOME)); // A skipped statement may throw.
    }
    Values values = body.get().after(Value.TRUE);
    walker.context = outer;
    catcher = outerCatcher;
    onError = outerHandler;
    return done.close(values);
  }

  /** Starts a thread, and walks it to its end before the caller goes on. */
  void start(Context.Kind kind, Site site, Runnable body, @Nullable Consumer<Value> errorHandler) {
    if (!walker.isAlive) {
      return;
    }
    Context outer = walker.context;
    long guard = walker.guard;
    Set<FunctionThing> transform = walker.transform;
    walker.context = outer.inside(kind, site, null);
    walker.transform = null;
    guarded(
        () -> {
          body.run();
          return Values.NONE;
        },
        errorHandler);
    walker.context = outer;
    walker.guard = guard;
    walker.transform = transform;
  }

  /** {@code task.spawn} and its like, after a delay if there is one. */
  void spawn(Site site, Value callee, Values arguments, @Nullable Value delay) {
    if (callee.has(SUSPENDED.atoms().get(0)) && !callee.has(Atom.Closure.class)) {
      for (int i = 0; i < RESUMPTION.size(); i++) {
        walker.note(RESUMPTION.get(i), arguments.get(i));
      }
      walker.note(IS_RESUMED, Value.TRUE);
      return;
    }
    start(
        Context.Kind.THREAD,
        site,
        () -> {
          if (callee.single() instanceof Atom.Closure closure
              && walker.plan.postpones(closure.function())) {
            postponed.add(
                walker.context.calling(
                    closure.function(), site, new Restart.Call(closure, arguments)));
            return;
          }
          if (delay != null) {
            sleep(site, delay);
          }
          walker.invoker.invoke(site, unwrapped(callee), arguments);
        },
        null);
  }

  /**
   * The results of {@code coroutine.yield}. Other threads are walked first, so they have resumed
   * this one by now, if in sight.
   */
  Values takeResumption() {
    if (!walker.noted(IS_RESUMED).is(Atom.Basic.TRUE)) {
      return Values.unknown(walker.unseen());
    }
    walker.note(IS_RESUMED, Value.FALSE);
    return Values.of(RESUMPTION.stream().map(walker::noted).toArray(Value[]::new));
  }

  private static Value unwrapped(Value callee) {
    Value plain = Value.NONE;
    for (Atom atom : callee.atoms()) {
      boolean isThread =
          atom instanceof Atom.Closure closure
              && closure.wrapping() == Atom.Closure.Wrapping.THREAD;
      plain =
          plain.or(
              Value.of(
                  isThread ? ((Atom.Closure) atom).wrappedIn(Atom.Closure.Wrapping.NONE) : atom));
    }
    return plain;
  }

  void sleep(Site site, Value duration) {
    double seconds =
        duration.is(Atom.Basic.NIL)
            ? 0
            : (duration.hasMark(Marks.CAPPED) ? duration.without(Atom.Basic.SOME) : duration)
                .number();
    walker.emit(
        new Effect.Yield(
            walker.context,
            site,
            Effect.Yield.Cause.SLEEP,
            seconds,
            duration.marks(),
            walker.guard));
  }

  /** {@code task.defer}. */
  void defer(Site site, Value callee, Values arguments) {
    if (!walker.plan.defersExactly() || !walker.isAlive) {
      spawn(site, callee, arguments, null);
      return;
    }
    Context origin = walker.context;
    deferred.add(
        () -> {
          Context current = walker.context;
          walker.context = origin;
          spawn(site, callee, arguments, null);
          walker.context = current;
        });
  }

  void runDeferred() {
    while (!deferred.isEmpty() && walker.isAlive) {
      deferred.remove().run();
    }
  }
}
