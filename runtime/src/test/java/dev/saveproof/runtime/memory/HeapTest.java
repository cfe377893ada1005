package dev.saveproof.runtime.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.game.GameLoader;
import dev.saveproof.runtime.engine.Conditions;
import dev.saveproof.runtime.engine.Place;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.vm.Table;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HeapTest {
  @Test
  void reachesThroughWrappedCoroutinesAndProxies() {
    String source =
        """
        local function hidden(place) return { place = place } end
        _G.resume = coroutine.wrap(function() local own = hidden("coroutine") coroutine.yield() end)
        _G.resume()
        _G.proxy = newproxy(true)
        getmetatable(_G.proxy).__index = hidden("proxy")
        """;
    Place place = new Place(GameLoader.inMemory(Map.of("Main.server.luau", source)).games().get(0));
    Heap heap = new Heap(new World(place, Conditions.DEFAULT, 1).startServer().vm());

    assertThat(heap.nodes())
        .map(node -> node.object instanceof Table table ? table.get("place") : null)
        .contains("coroutine", "proxy");
  }
}
