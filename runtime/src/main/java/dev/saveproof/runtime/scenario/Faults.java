package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Fate;
import dev.saveproof.runtime.engine.store.Network;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.stage.Stage;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Small faults on the first user's requests, which several scenarios share. */
final class Faults {
  private Faults() {}

  /** A fault that tells whether it has hit anything. */
  static final class Armed implements Network.Fault {
    private final Predicate<Request> hits;
    private final Consumer<Fate> effect;
    private @Nullable Request first;

    private Armed(Predicate<Request> hits, Consumer<Fate> effect) {
      this.hits = hits;
      this.effect = effect;
    }

    @Override
    public void affect(Request request, Fate fate) {
      if (User.FIRST.equals(request.user()) && hits.test(request)) {
        first = first != null ? first : request;
        effect.accept(fate);
      }
    }

    boolean hasFired() {
      return first != null;
    }
  }

  static Armed every(Stage stage, Predicate<Request> hits, Consumer<Fate> effect) {
    Armed fault = new Armed(hits, effect);
    stage.world().network().add(fault);
    return fault;
  }

  /** Hits only the next request that matches. */
  static Armed next(Stage stage, Predicate<Request> hits, Consumer<Fate> effect) {
    AtomicBoolean isSpent = new AtomicBoolean();
    return every(stage, request -> hits.test(request) && !isSpent.getAndSet(true), effect);
  }

  /** From a server's next write on, its writes are held up until a rejoin has had time to read. */
  static Armed slowWrites(Stage stage, Server server) {
    double delay = Math.max(5, stage.knowledge().loadSeconds() + 3);
    AtomicReference<Double> until = new AtomicReference<>();
    return every(
        stage,
        request -> request.server() == server && request.call().writes(),
        fate ->
            fate.arriveAfter(
                until.updateAndGet(time -> time == null ? stage.now() + delay : time)
                    - stage.now()));
  }

  static Predicate<Request> writesOf(SaveKey key) {
    return request -> request.call().writes() && key.covers(request);
  }

  /** Requests for any key that has a witness. */
  static Predicate<Request> witnessed(Stage stage) {
    List<SaveKey> keys = stage.knowledge().keys();
    return request -> keys.contains(SaveKey.of(request.address()));
  }
}
