package dev.saveproof.analyzer.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.Games;
import dev.saveproof.analyzer.effect.Patterns;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoreMapTest {
  private static List<String> accesses(String source) {
    List<String> lines = new ArrayList<>();
    for (StoreMap.Store store : StoreMap.of(Games.script(source)).stores()) {
      for (StoreMap.Key key : store.keys()) {
        for (StoreMap.Access access : key.accesses()) {
          String pattern = key.pattern() == null ? "-" : key.pattern().display();
          lines.add(
              store.name().display()
                  + " "
                  + pattern
                  + " "
                  + access.operation()
                  + " "
                  + access.trigger()
                  + (access.isOnTimer() ? " timer" : "")
                  + (key.isPlayerSave() ? " save" : ""));
        }
      }
    }
    return lines;
  }

  @Test
  void listsWhoReadsAndWritesEachKey() {
    assertThat(
            accesses(
                """
                local coins = {}
                local board = game:GetService("DataStoreService"):GetOrderedDataStore("Wins")
                Players.PlayerAdded:Connect(function(p) coins[p] = store:GetAsync("u_" .. p.UserId) end)
                Players.PlayerRemoving:Connect(function(p) store:SetAsync(`u_{p.UserId}`, coins[p]) end)
                while task.wait(60) do board:GetSortedAsync(false, 10) end
                """))
        .containsExactlyInAnyOrder(
            "Saves u_{UserId} GET JOIN save",
            "Saves u_{UserId} SET LEAVE save",
            "Wins - GET_SORTED START timer");
  }

  @Test
  void includesTheStoresOfLibraries() {
    assertThat(
            accesses(
                """
                local profiles = require(script.Parent.ProfileStore).New("Live", {})
                Players.PlayerAdded:Connect(function(player) profiles:StartSessionAsync("p" .. player.UserId) end)
                """))
        .containsExactly("Live p{UserId} UPDATE EXPORT save");
  }

  @Test
  void takesAPatternApart() {
    assertThat(KeyPattern.of("u_" + Patterns.USER_ID + Patterns.UNKNOWN + "!").parts())
        .containsExactly(
            new KeyPattern.Part(KeyPattern.Kind.TEXT, "u_"),
            new KeyPattern.Part(KeyPattern.Kind.USER_ID, ""),
            new KeyPattern.Part(KeyPattern.Kind.UNKNOWN, ""),
            new KeyPattern.Part(KeyPattern.Kind.TEXT, "!"));
  }
}
