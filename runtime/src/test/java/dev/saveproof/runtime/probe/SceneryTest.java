package dev.saveproof.runtime.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.game.GameLoader;
import dev.saveproof.runtime.engine.Place;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Setup;
import dev.saveproof.runtime.stage.Stage;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SceneryTest {
  private static final String SAVING =
      """
      local store = game:GetService("DataStoreService"):GetDataStore("Saves")
      local World = require(script.Parent.World)
      local saves = {}
      World.build()
      World.onHour = function()
        for player, save in saves do store:SetAsync(player.UserId, save) end
      end
      game.Players.PlayerAdded:Connect(function(player)
        saves[player] = store:GetAsync(player.UserId) or { coins = 0 }
      end)
      """;

  /** Whether the world is still built once the scenery is gone, if building it ends with this. */
  private static boolean isBuilt(int tiles, String ending) {
    String world =
        """
        local World = {}
        function World.build()
          for i = 1, TILES do
            tostring(i)
          end
          print("built")
          ENDING
        end
        return World
        """
            .replace("TILES", String.valueOf(tiles))
            .replace("ENDING", ending);
    return isBuilt(Map.of("Main.server.luau", SAVING, "World.luau", world));
  }

  private static boolean isBuilt(Map<String, String> files) {
    Place place = new Place(GameLoader.inMemory(files).games().get(0));
    Setup setup = Scenery.remove(Setup.plain(place, 1, 12, null));
    return new Stage(Knowledge.none(setup)).open().printed().contains("built");
  }

  @Test
  void aCostlyFunctionThatSavingCanDoWithoutIsEmptied() {
    assertThat(isBuilt(200_000, "")).isFalse();
  }

  @Test
  void soIsAWholeScript() {
    Map<String, String> files =
        Map.of(
            "Main.server.luau",
            SAVING,
            "World.luau",
            "return { build = print }",
            "Map.server.luau",
            "for i = 1, 200000 do tostring(i) end print('built')");
    assertThat(isBuilt(files)).isFalse();
  }

  @Test
  void aLightGameIsSimulatedWhole() {
    assertThat(isBuilt(1_000, "")).isTrue();
  }

  @Test
  void aFunctionThatLeadsToAWriteStays() {
    assertThat(isBuilt(200_000, "task.delay(300, function() World.onHour() end)")).isTrue();
  }

  @Test
  void aFunctionThatListensToClientsStays() {
    assertThat(isBuilt(200_000, "workspace.Buy.OnServerEvent:Connect(print)")).isTrue();
  }
}
