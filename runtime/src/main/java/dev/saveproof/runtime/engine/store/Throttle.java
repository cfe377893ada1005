package dev.saveproof.runtime.engine.store;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Clock;
import dev.saveproof.runtime.engine.Server;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One server's budgets, and the four queues in which requests wait for them. */
final class Throttle {
  private static final int QUEUE_SIZE = 30;
  private static final double POLL_SECONDS = 0.1;

  private final Server server;
  private final Map<Budget, Bucket> buckets = new EnumMap<>(Budget.class);
  private final Map<Budget, int[]> limits = new EnumMap<>(Budget.class);
  private final List<Deque<Exchange>> queues =
      Stream.<Deque<Exchange>>generate(ArrayDeque::new).limit(4).toList();

  Throttle(Server server) {
    this.server = server;
    Clock clock = server.world().clock();
    for (Budget budget : Budget.values()) {
      setLimit(budget, budget.base, budget.perPlayer);
      buckets.put(
          budget, new Bucket(clock, () -> perMinute(budget), budget.initial(), clock.now()));
    }
  }

  void setLimit(Budget budget, int base, int perPlayer) {
    limits.put(budget, new int[] {base, perPlayer});
  }

  private double perMinute(Budget budget) {
    int[] limit = requireNonNull(limits.get(budget));
    return limit[0] + limit[1] * server.players().count();
  }

  /** How many requests the emptiest of these budgets has left. */
  double left(List<Budget> budgets) {
    double least = Double.POSITIVE_INFINITY;
    for (Budget budget : budgets) {
      least = Math.min(least, requireNonNull(buckets.get(budget)).level());
    }
    return Math.floor(least);
  }

  /** Books what has accrued so far, before the number of players changes the rate. */
  void settle() {
    buckets.values().forEach(Bucket::level);
  }

  /** Sends the request now or later, or returns false if its queue is full. */
  boolean admit(Exchange exchange) {
    Request request = exchange.request();
    Deque<Exchange> queue =
        queues.get((request.address().isOrdered() ? 2 : 0) + (request.call().writes() ? 1 : 0));
    if (queue.isEmpty() && pay(exchange)) {
      exchange.send();
      return true;
    } else if (queue.size() == QUEUE_SIZE) {
      return false;
    }
    request.markQueued();
    queue.add(exchange);
    if (queue.size() == 1) {
      server.after(POLL_SECONDS, () -> drain(queue));
    }
    return true;
  }

  private void drain(Deque<Exchange> queue) {
    while (!queue.isEmpty() && pay(queue.element())) {
      queue.remove().send();
    }
    if (!queue.isEmpty()) {
      server.after(POLL_SECONDS, () -> drain(queue));
    }
  }

  boolean pay(Exchange exchange) {
    boolean isEnough = left(exchange.budgets()) >= 1;
    if (isEnough) {
      exchange.budgets().forEach(budget -> requireNonNull(buckets.get(budget)).take(1));
    }
    return isEnough;
  }
}
