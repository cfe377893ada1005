package dev.saveproof.runtime.engine;

import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.Continuation;
import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.HostFunction;
import dev.saveproof.runtime.vm.LimitExceeded;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.Outcome;
import dev.saveproof.runtime.vm.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one server's threads. An error ends only the thread that raised it. */
public final class Scheduler {
  public static final double FRAME = 1.0 / 60;

  /** More than any game defers at one moment; a thread that defers itself never gets to the end. */
  private static final int MAX_DEFERRED = 500_000;

  /** A loop over made-up content that has gone on this long waits for what will never come. */
  private static final int MAX_GAPS_PER_TURN = 300_000;

  private static final int GAPS_PER_INVENTION = 15;

  private static final Continuation IGNORE_FAILURE =
      new Continuation() {
        @Override
        public Object returned(@Nullable Object[] values) {
          return Values.NONE;
        }

        @Override
        public Object failed(LuauError error) {
          return Values.NONE;
        }
      };

  private record Deferred(Coroutine thread, Runnable resume, @Nullable Location origin) {}

  private final Server server;
  private final Deque<Deferred> deferred = new ArrayDeque<>();
  private final Set<Coroutine> delayed = new LinkedHashSet<>();
  private final Pacing pacing = new Pacing();
  private int nesting;
  private int gapsInTurn;

  Scheduler(Server server) {
    this.server = server;
  }

  /** The thread itself, or a new one that will call a function. */
  Coroutine threadFor(Object functionOrThread) {
    return functionOrThread instanceof Coroutine thread
        ? thread
        : server.vm().newCoroutine(functionOrThread);
  }

  /** Runs a function on a new thread until it first yields. */
  public void spawn(Object function, @Nullable Object... arguments) {
    resume(threadFor(function), arguments);
  }

  /** Like {@link #spawn}, and hands over the results at the end: none if it failed. */
  public void spawn(
      Object function, @Nullable Object[] arguments, Consumer<@Nullable Object[]> whenDone) {
    Continuation finish =
        new Continuation() {
          @Override
          public @Nullable Object returned(@Nullable Object[] values) {
            whenDone.accept(values);
            return Values.NONE;
          }

          @Override
          public @Nullable Object failed(LuauError error) {
            whenDone.accept(Values.NONE);
            throw error;
          }
        };
    spawn(new HostFunction("", args -> args.callThen(function, arguments, finish)));
  }

  /** Like {@link #spawn}, for a call that is a guess: its error is not the game's fault. */
  public void spawnQuietly(Object function, @Nullable Object[] arguments) {
    spawn(new HostFunction("", args -> args.callThen(function, arguments, IGNORE_FAILURE)));
  }

  public void resume(Coroutine thread, @Nullable Object... values) {
    takeTurn(thread, values, null);
  }

  /** Resumes a thread by raising an error from the call that it waits in. */
  public void fail(Coroutine thread, LuauError error) {
    takeTurn(thread, Values.NONE, error);
  }

  private void takeTurn(Coroutine thread, @Nullable Object[] values, @Nullable LuauError error) {
    if (thread.status() != Coroutine.Status.SUSPENDED || !Scripts.mayRun(thread.context())) {
      return;
    }
    long before = server.vm().steps();
    int outerGaps = gapsInTurn;
    gapsInTurn = 0;
    nesting++;
    Outcome outcome = error == null ? thread.resume(values) : thread.resumeWithError(error);
    if (outcome instanceof Outcome.Failed failed) {
      report(failed.error());
    }
    gapsInTurn = outerGaps;
    if (--nesting == 0) {
      server.world().spend(server.vm().steps() - before + Pacing.STEPS_PER_TURN, thread);
    }
  }

  /** Writes down an error that no script caught. */
  public void report(LuauError error) {
    Journal journal = server.world().journal();
    Request request = server.stores().requestThatRaised(error);
    if (request != null) {
      journal.note(
          server,
          Journal.Topic.UNCAUGHT_REQUEST_ERROR,
          request.user(),
          error.getMessage(),
          request.stack());
    } else {
      Journal.Topic topic = gapsInTurn > 0 ? Journal.Topic.GAP_ERROR : Journal.Topic.ERROR;
      journal.note(server, topic, null, error.getMessage(), Stacks.of(error));
    }
  }

  /** Notes that the running thread has met something that is made up. */
  public void metGap() {
    metGaps(1);
  }

  /** Making something up costs more than meeting it again. */
  public void madeUp() {
    metGaps(GAPS_PER_INVENTION);
  }

  private void metGaps(int count) {
    gapsInTurn += nesting > 0 ? count : 0;
    if (nesting > 0 && gapsInTurn > MAX_GAPS_PER_TURN) {
      throw new LuauError("this loop depends on content that only the place file holds");
    }
  }

  void limitReached(LimitExceeded limit) {
    String problem =
        switch (limit.kind()) {
          case STEPS -> "a script runs on and on without yielding";
          case MEMORY ->
              "the scripts use more than "
                  + (server.vm().limits().memoryBytes() >> 20)
                  + " MB of memory";
          case STACK -> "a script recurses until its stack overflows";
        };
    // Recursion through made-up content, which has no bottom, is the simulation's own doing.
    if (limit.kind() != LimitExceeded.Kind.STACK || gapsInTurn < 100) {
      server.world().halt(problem, limit.location());
    }
  }

  /** Resumes a thread at the end of the current resumption point. */
  void defer(Coroutine thread, @Nullable Object... values) {
    deferAction(thread, () -> resume(thread, values));
  }

  /** Defers an action that may resume the thread. */
  void deferAction(Coroutine thread, Runnable resume) {
    deferred.add(new Deferred(thread, resume, server.vm().location()));
  }

  void runDeferred() {
    World world = server.world();
    for (int count = 0; nesting == 0 && !deferred.isEmpty() && world.runaway() == null; count++) {
      Deferred next = deferred.remove();
      if (count == MAX_DEFERRED) {
        world.halt("threads defer one another without end", next.origin);
      }
      next.resume.run();
    }
  }

  /** Resumes a thread on the first frame after a delay. */
  void delay(double seconds, Coroutine thread, @Nullable Object... values) {
    delayed.add(thread);
    server.after(
        untilFrame(seconds),
        () -> {
          delayed.remove(thread);
          resume(thread, values);
        });
  }

  /** Suspends the caller, and later resumes it with the time that has passed. */
  Object sleep(Args args, double seconds, boolean withUptime) {
    Object pending = args.suspend();
    Coroutine thread = args.coroutine();
    long turn = thread.turns();
    double since = server.clock();
    Pacing.Pace pace = pacing.at(thread.location());
    server.after(
        untilFrame(server.isOpen() ? pace.stretch(seconds, since) : seconds),
        () -> {
          if (thread.turns() == turn) {
            double now = server.clock();
            long steps = server.vm().steps();
            long requests = server.stores().begun();
            resume(thread, withUptime ? Values.of(now - since, now) : Values.of(now - since));
            pace.countWake();
            if (requests == server.stores().begun()) {
              pace.spend(server.vm().steps() - steps, now);
            }
          }
        });
    return pending;
  }

  /** Suspends the caller for a while; its call then returns or throws what the supplier does. */
  public Object answerAfter(Args args, double seconds, Supplier<@Nullable Object> answer) {
    Object pending = args.suspend(values -> answer.get());
    Coroutine thread = args.coroutine();
    server.after(seconds, () -> resume(thread));
    return pending;
  }

  /** The lines at which threads have waited again and again. */
  public List<Location> timers() {
    return pacing.repeating();
  }

  private double untilFrame(double seconds) {
    double now = server.clock();
    double frame = Math.ceil((now + (seconds > 0 ? seconds : 0)) / FRAME - 1e-6);
    return Math.max(frame, Math.floor(now / FRAME + 1e-6) + 1) * FRAME - now;
  }

  void references(Consumer<@Nullable Object> out) {
    delayed.forEach(out);
    deferred.forEach(entry -> out.accept(entry.thread));
  }
}
