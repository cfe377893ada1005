package dev.saveproof.benchmark;

import dev.saveproof.game.GameLoader;
import dev.saveproof.runtime.engine.Conditions;
import dev.saveproof.runtime.engine.Place;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.engine.store.Request;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Times an hour of play by 30 players on each of three servers, on one thread. */
final class SimulationSpeed {
  private static final int SERVERS = 3;
  private static final int PLAYERS_PER_SERVER = 30;
  private static final int SECONDS = 3600;

  /** ProfileStore saves every five minutes, so fewer writes mean that the game did not run. */
  private static final int FEWEST_WRITES = SERVERS * PLAYERS_PER_SERVER * (SECONDS / 300 - 1);

  private SimulationSpeed() {}

  /** Prints the table, and returns whether every player stayed and was saved in every round. */
  static boolean run(Path profileStore, int rounds) throws IOException {
    Map<String, String> files =
        Map.of(
            "ServerScriptService/Main.server.luau", Resources.text("busy-game.luau"),
            "ServerScriptService/ProfileStore.luau", Files.readString(profileStore));
    Place place = new Place(GameLoader.inMemory(files).games().get(0));
    Markdown.header(List.of("Round", "Writes", "Times real time, by wall time", "By CPU time"));
    boolean played = true;
    for (int round = 1; round <= rounds; round++) {
      long cpuStart = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      long start = System.nanoTime();
      World world = play(place, round);
      double seconds = (System.nanoTime() - start) / 1e9;
      long cpuNanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - cpuStart;
      long writes = world.journal().requests().stream().filter(Request::wasApplied).count();
      Markdown.row(
          Stream.of(
                  (double) round,
                  (double) writes,
                  world.clock().now() / seconds,
                  world.clock().now() / ((double) cpuNanos / 1e9))
              .map(figure -> Markdown.number(figure, 0))
              .toList());
      played &= writes >= FEWEST_WRITES && world.playerCount() == SERVERS * PLAYERS_PER_SERVER;
    }
    return played;
  }

  private static World play(Place place, long seed) {
    World world = new World(place, Conditions.DEFAULT, seed);
    for (int user = 0; user < SERVERS * PLAYERS_PER_SERVER; ) {
      Server server = world.startServer();
      for (int seat = 0; seat < PLAYERS_PER_SERVER; seat++) {
        world.runFor(0.5);
        server.players().join(new User(++user));
      }
    }
    world.runFor(SECONDS);
    return world;
  }
}
