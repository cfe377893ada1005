package dev.saveproof.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.game.GameLoader;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A world that runs one script, which shows what it finds by printing. */
final class Scene {
  private static final String PRELUDE =
      "local Players, service = game:GetService('Players'), game:GetService('DataStoreService')"
          + " local store = service:GetDataStore('Saves') ";

  final World world;
  final Server server;

  Scene(String source, Variant... variants) {
    this(Map.of("Main.server.luau", PRELUDE + source), variants);
  }

  Scene(Map<String, String> files, Variant... variants) {
    Place place = new Place(GameLoader.inMemory(files).games().get(0));
    world = new World(place, Conditions.DEFAULT.flipping(List.of(variants)), 1);
    server = world.startServer();
  }

  /** What the script prints in its first ten minutes. */
  static List<String> output(String source, Variant... variants) {
    return new Scene(source, variants).outputAfter(600);
  }

  /** Fails if an error has ended any thread. */
  List<String> outputAfter(double seconds) {
    world.runFor(seconds);
    assertThat(world.runaway()).isNull();
    assertThat(errors()).isEmpty();
    return server.printed().stream().map(line -> line.replace('\t', ' ')).toList();
  }

  List<String> errors() {
    Set<Journal.Topic> errors =
        Set.of(Journal.Topic.ERROR, Journal.Topic.GAP_ERROR, Journal.Topic.UNCAUGHT_REQUEST_ERROR);
    return world.journal().entries().stream()
        .filter(entry -> errors.contains(entry.topic()))
        .map(Journal.Entry::text)
        .toList();
  }
}
