package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Fate;
import dev.saveproof.runtime.engine.store.Network;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.stage.Stage;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The first user's reads and updates on one server fail, until the game gives up on them. */
final class Outage implements Network.Fault {
  private static final double SHORTEST_SILENCE = 20;
  private static final double LONGEST = 300;

  private final Server server;
  private final Predicate<Request> hits;
  private final Consumer<Fate> failure;
  private int left;
  private int failures;
  private double lastFailureAt;
  private double lastGap;

  Outage(Stage stage, Server server, Predicate<Request> hits, int limit) {
    this(stage, server, hits, limit, Fate::fail);
  }

  Outage(Stage stage, Server server, Predicate<Request> hits, int limit, Consumer<Fate> failure) {
    this.failure = failure;
    this.server = server;
    this.hits = hits;
    this.left = limit;
    stage.world().network().add(this);
  }

  @Override
  public void affect(Request request, Fate fate) {
    // The store recovers as the player goes, which is the worst moment for a save of defaults.
    if (left > 0
        && request.server() == server
        && User.FIRST.equals(request.user())
        && request.call().reads()
        && server.players().isHere(User.FIRST)
        && hits.test(request)) {
      failure.accept(fate);
      left--;
      lastGap = failures++ == 0 ? 0 : request.begunAt() - lastFailureAt;
      lastFailureAt = request.begunAt();
    }
  }

  /** Lasts until the retries have stopped, however they back off. Tells whether anything failed. */
  boolean outlastRetries(Stage stage) {
    stage.settle();
    double deadline = stage.now() + LONGEST;
    while (left > 0
        && stage.world().runaway() == null
        && stage.now()
            < Math.min(deadline, lastFailureAt + Math.max(SHORTEST_SILENCE, 3 * lastGap))) {
      stage.await(1);
    }
    left = 0;
    return failures > 0;
  }
}
