package dev.saveproof.runtime.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.game.GameLoader;
import dev.saveproof.runtime.engine.Conditions;
import dev.saveproof.runtime.engine.Place;
import dev.saveproof.runtime.engine.World;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunawayDataTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "local t = {} for _ = 1, 40 do t = { t, t } end game:GetService('HttpService'):JSONEncode(t)",
        "local big = ('x'):rep(3e6) for i = 1, 1e9 do pcall(store.SetAsync, store, i, big) end"
      })
  void endsTheWorldAtItsLine(String statement) {
    String source = "local store = game:GetService('DataStoreService'):GetDataStore('Big')\n";
    Map<String, String> files = Map.of("Main.server.luau", source + statement);
    World world =
        new World(new Place(GameLoader.inMemory(files).games().get(0)), Conditions.DEFAULT, 1);
    world.startServer();
    world.runFor(600);

    assertThat(world.runaway()).isNotNull();
    assertThat(world.runaway().location().line()).isEqualTo(2);
  }
}
