package dev.saveproof.runtime.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.game.GameLoader;
import dev.saveproof.runtime.engine.Place;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PointedSaveTest {
  @Test
  void aKeyThatOnlyReturningPlayersReadIsWatched() {
    String source =
        """
        local Stores, Players = game:GetService("DataStoreService"), game:GetService("Players")
        local saves, newest = {}, {}
        Players.PlayerAdded:Connect(function(player)
          local name = "Saves/" .. player.UserId
          local entry = Stores:GetOrderedDataStore(name):GetSortedAsync(false, 1):GetCurrentPage()[1]
          newest[player] = entry and entry.value or 0
          saves[player] = entry and Stores:GetDataStore(name):GetAsync(entry.value) or { Coins = 0 }
        end)
        Players.PlayerRemoving:Connect(function(player)
          local name, number = "Saves/" .. player.UserId, newest[player] + 1
          Stores:GetDataStore(name):SetAsync(number, saves[player])
          Stores:GetOrderedDataStore(name):SetAsync(number, number)
        end)
        """;
    Place place = new Place(GameLoader.inMemory(Map.of("Main.server.luau", source)).games().get(0));

    assertThat(Prober.probe(place, 1, null).knowledge().witnesses())
        .extracting(witness -> witness.field().name())
        .containsExactly("Coins");
  }
}
