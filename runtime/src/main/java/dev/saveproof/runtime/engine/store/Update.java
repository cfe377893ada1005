package dev.saveproof.runtime.engine.store;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.Stacks;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.vm.Coroutine;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.Outcome;
import dev.saveproof.runtime.vm.Values;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code UpdateAsync} at the backend: read, transform on the server, write unless overtaken. */
final class Update {
  private static final double LEG_SECONDS = 0.01;

  private final Store store;
  private final Server server;
  private final Exchange exchange;
  private final Address address;
  private final Object transform;
  private int runs;

  Update(Store store, Exchange exchange, Object transform) {
    this.store = store;
    this.server = store.server();
    this.exchange = exchange;
    this.address = exchange.request().address();
    this.transform = transform;
  }

  void attempt() {
    if (exchange.read()) {
      Version seen = server.world().backend().latest(address);
      server.after(LEG_SECONDS, () -> transform(seen));
    }
  }

  private void transform(@Nullable Version seen) {
    runs++;
    Coroutine thread = server.vm().newCoroutine(transform);
    thread.setContext(exchange.thread().context());
    Outcome outcome = thread.resume(store.results(seen));
    if (outcome instanceof Outcome.Returned returned) {
      commit(seen, Arrays.copyOf(returned.values(), 3));
    } else if (outcome instanceof Outcome.Failed failed) {
      server.scheduler().report(failed.error());
      abandon(failed.error().getMessage());
    } else if (outcome instanceof Outcome.Yielded) {
      String problem = "Callbacks cannot yield";
      note(Journal.Topic.YIELD_IN_TRANSFORM, problem, Stacks.lines(thread.stack()));
      thread.close();
      abandon(problem);
    }
  }

  private void abandon(String problem) {
    if (server.world().varies(Variant.TRANSFORM_ERRORS_SILENT)) {
      exchange.succeed(() -> Values.of(null, null));
    } else {
      exchange.fail("Transform function error " + problem);
    }
  }

  private void commit(@Nullable Version seen, @Nullable Object[] results) {
    if (results[0] == null) {
      exchange.succeed(() -> Values.of(null, null));
      return;
    }
    try {
      Payload payload = Payload.of(store, results[0], results[1], results[2]);
      exchange.travel(LEG_SECONDS, () -> writeUnlessOvertaken(seen, payload));
    } catch (Serialization.Refusal refusal) {
      note(Journal.Topic.INVALID_REQUEST, refusal.reason(), exchange.request().stack());
      exchange.fail(refusal.reason());
    }
  }

  private void writeUnlessOvertaken(@Nullable Version seen, Payload payload) {
    Version latest = server.world().backend().latest(address);
    boolean isOvertaken =
        (latest == null ? -1 : latest.number()) != (seen == null ? -1 : seen.number());
    if (isOvertaken || (runs == 1 && server.world().varies(Variant.TRANSFORM_RERUNS))) {
      server.stores().throttle().pay(exchange);
      attempt();
    } else {
      exchange.write(payload.value(), payload.labels(), version -> store.receive(address, version));
    }
  }

  private void note(Journal.Topic topic, String text, List<Location> stack) {
    server.world().journal().note(server, topic, address.user(), text, stack);
  }
}
