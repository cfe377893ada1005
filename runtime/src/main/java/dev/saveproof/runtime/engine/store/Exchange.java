package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.Scheduler;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.vm.Coroutine;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One request's trip to the backend and back. */
final class Exchange {
  private static final String REJECTED =
      "502: API Services rejected request with error. HTTP 500 (Internal Server Error)";

  private final Request request;
  private final Server server;
  private final World world;
  private final Coroutine thread;
  private final long turn;
  private final Consumer<Exchange> act;
  private final List<Budget> budgets;
  private Fate fate = new Fate(0, 0);
  private @Nullable Deque<Exchange> lane;
  private boolean hasArrived;

  Exchange(Request request, Coroutine thread, Consumer<Exchange> act) {
    this.request = request;
    this.server = request.server();
    this.world = server.world();
    this.thread = thread;
    this.turn = thread.turns();
    this.act = act;
    this.budgets = Budget.chargedFor(request.call(), request.address().isOrdered());
  }

  Request request() {
    return request;
  }

  Coroutine thread() {
    return thread;
  }

  List<Budget> budgets() {
    return budgets;
  }

  void send() {
    for (Budget budget : budgets) {
      if (!world.network().admits(budget)) {
        drop(budget.title + "ExperienceThrottled: the experience has used up its request budget");
        return;
      }
    }
    fate = world.network().fateOf(request);
    if (request.call().writes()) {
      Deque<Exchange> writes = server.stores().lane(request.address());
      if (writes.isEmpty() || !world.varies(Variant.WRITES_OVERTAKE)) {
        lane = writes;
        writes.add(this);
      }
    }
    travel(fate.secondsThere, this::arrive);
  }

  /** Goes on later, unless the request has died with its server by then. */
  void travel(double seconds, Runnable then) {
    world
        .clock()
        .after(
            seconds,
            () -> {
              if (!server.isStopped()
                  || (request.call().writes() && world.varies(Variant.SENT_WRITES_LAND))) {
                then.run();
              }
            });
  }

  private void arrive() {
    hasArrived = true;
    if (lane == null || lane.peek() == this) {
      if (fate.failsBeforeActing) {
        fail(REJECTED);
      } else {
        act.accept(this);
      }
    }
  }

  /** Reads the key, or drops the request and returns false if the key is over its limit. */
  boolean read() {
    Object value = world.backend().valueAt(request.address());
    if (!world.network().carries(request.address(), false, Json.length(value))) {
      drop("KeyThrottled: too much has been read from this key");
      return false;
    }
    request.markRead(value);
    return true;
  }

  /** Writes the key, and answers with what {@code results} makes of the new version. */
  void write(
      @Nullable Object value,
      Version.Labels labels,
      Function<Version, @Nullable Object[]> results) {
    Address address = request.address();
    if (!world.network().carries(address, true, Json.length(value))) {
      drop("KeyThrottled: too much has been written to this key");
      return;
    }
    request.markApplied(world.backend().latest(address), value, labels);
    Version version = world.backend().write(address, value, labels);
    succeed(() -> results.apply(version));
  }

  /** The results are made when the answer reaches the server. */
  void succeed(Supplier<@Nullable Object[]> results) {
    if (fate.failsAfterActing) {
      fail(REJECTED);
    } else {
      answer(
          Request.End.SUCCEEDED,
          () -> {
            @Nullable Object[] values = results.get();
            if (thread.turns() == turn) {
              server.scheduler().resume(thread, values);
            }
          });
    }
  }

  void fail(String message) {
    answer(Request.End.FAILED, () -> raise(message));
  }

  void drop(String message) {
    answer(Request.End.DROPPED, () -> raise(message));
  }

  private void raise(String message) {
    if (thread.turns() == turn) {
      server.scheduler().fail(thread, server.stores().errorFor(request, message));
    }
  }

  private void answer(Request.End how, Runnable deliver) {
    server.after(
        Math.max(fate.secondsBack, Scheduler.FRAME),
        () -> {
          server.stores().ended(request, how);
          deliver.run();
        });
    if (lane != null) {
      lane.remove();
      Exchange next = lane.peek();
      if (next != null && next.hasArrived) {
        next.travel(0, next::arrive);
      }
    }
  }
}
