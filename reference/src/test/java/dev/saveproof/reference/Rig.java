package dev.saveproof.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.runtime.engine.Conditions;
import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Place;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.engine.service.Receipts;
import dev.saveproof.runtime.engine.store.Address;
import dev.saveproof.runtime.engine.store.Fate;
import dev.saveproof.runtime.engine.store.Json;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.engine.store.Version;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Two servers and a player who has 500 coins. A visit earns 10, and a purchase 100. */
final class Rig {
  static final User PLAYER = User.FIRST;
  static final Address KEY =
      new Address("PlayerRecords", Address.DEFAULT_SCOPE, false, "User_" + PLAYER.idText());
  private static final double PRODUCT = 1234567;

  final World world;
  final Server a;
  final Server b;

  Rig(Source source) {
    this(source, "");
  }

  Rig(Source source, String script, Variant... variants) {
    Conditions conditions = Conditions.DEFAULT.flipping(List.of(variants));
    world = new World(new Place(source.game(script)), conditions, 1);
    plant("{'Version':1,'Data':{'Coins':500},'Receipts':[]}");
    a = world.startServer();
    b = world.startServer();
  }

  /** Stores JSON that is written with single quotes. */
  void plant(String json) {
    try {
      world.backend().write(KEY, Json.parse(json.replace('\'', '"')), Version.Labels.NONE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void pass(double seconds) {
    world.runFor(seconds);
  }

  void join(Server server, double seconds) {
    server.players().join(PLAYER);
    pass(seconds);
  }

  void leave(Server server, double seconds) {
    server.players().leave(PLAYER);
    pass(seconds);
  }

  void visit(Server server) {
    join(server, 2);
    leave(server, 2);
  }

  Receipts.Receipt buy(Server server) {
    return world.receipts().purchase(server, PLAYER, PRODUCT, 0);
  }

  void troubleNextRequest(Consumer<Fate> trouble) {
    AtomicBoolean isSpent = new AtomicBoolean();
    world
        .network()
        .add(
            (request, fate) -> {
              if (!isSpent.getAndSet(true)) {
                trouble.accept(fate);
              }
            });
  }

  /** Until the network recovers, all of a server's requests fail. */
  void cutOff(Server server) {
    world
        .network()
        .add(
            (request, fate) -> {
              if (request.server().equals(server)) {
                fate.fail();
              }
            });
  }

  void awaitNextRequest() {
    int before = requests().size();
    assertThat(world.runUntil(() -> requests().size() > before, 120)).isTrue();
  }

  List<Request> requests() {
    return world.journal().requests();
  }

  Object stored(String... path) {
    Object value = world.backend().valueAt(KEY);
    for (String field : path) {
      value = value instanceof Map<?, ?> table ? table.get(field) : null;
    }
    return value;
  }

  void assertReleasedWith(double coins) {
    assertThat(stored("Data", "Coins")).isEqualTo(coins);
    assertThat(stored("Lock")).isNull();
    assertThat(world.journal().entries()).noneMatch(entry -> entry.topic() == Journal.Topic.ERROR);
  }

  boolean isOn(Server server) {
    return server.players().isHere(PLAYER);
  }
}
