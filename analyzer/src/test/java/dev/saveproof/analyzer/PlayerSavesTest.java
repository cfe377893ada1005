package dev.saveproof.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.FailedLoad;
import dev.saveproof.analyzer.save.PlayerSave;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlayerSavesTest {
  private static List<String> saves(String source) {
    return Games.script(source).playerSaves().stream()
        .map(save -> Patterns.display(save.address().key()))
        .toList();
  }

  @Test
  void eachKeyThatIsHeldForAVisitIsASave() {
    assertThat(
            saves(
                """
        local coins, pets = {}, {}
        Players.PlayerAdded:Connect(function(player)
          coins[player] = store:GetAsync("c" .. player.UserId)
          pets[player] = store:GetAsync("p" .. player.UserId)
        end)
        Players.PlayerRemoving:Connect(function(player)
          store:SetAsync("c" .. player.UserId, coins[player])
          store:SetAsync("p" .. player.UserId, pets[player])
        end)
        """))
        .containsExactly("c{UserId}", "p{UserId}");
  }

  @Test
  void aRecordThatIsChangedOnTheSpotIsNone() {
    assertThat(
            saves(
                """
        Players.PlayerAdded:Connect(function(player)
          store:SetAsync(player.UserId, (store:GetAsync(player.UserId) or 0) + 1)
        end)
        """))
        .isEmpty();
  }

  @Test
  void aTimeOfLeavingIsNone() {
    assertThat(
            saves(
                """
        Players.PlayerAdded:Connect(function(player) player:SetAttribute("Away", store:GetAsync(player.UserId)) end)
        Players.PlayerRemoving:Connect(function(player) store:SetAsync(player.UserId, os.time()) end)
        """))
        .isEmpty();
  }

  @Test
  void aRecordOfSomethingElseIsNone() {
    assertThat(
            saves(
                """
        local worlds = {}
        Players.PlayerAdded:Connect(function(player)
          local name = player:GetJoinData().TeleportData.world
          worlds[name] = store:GetAsync("world_" .. name) or {}
        end)
        game:BindToClose(function()
          for name, world in worlds do store:SetAsync("world_" .. name, world) end
        end)
        """))
        .isEmpty();
  }

  @Test
  void anUpdateThatTakesTheLockIsTheLoadAndNoWrite() {
    List<PlayerSave> saves =
        Games.script(
                """
        local sessions = {}
        local function update(player, transform) return store:UpdateAsync(player.UserId, transform) end
        Players.PlayerAdded:Connect(function(player)
          sessions[player] = update(player, function(old) return { data = old and old.data or {}, lock = game.JobId } end)
        end)
        Players.PlayerRemoving:Connect(function(player)
          update(player, function() return { data = sessions[player].data } end)
        end)
        """)
            .playerSaves();
    assertThat(saves).hasSize(1);
    assertThat(saves.get(0).loads())
        .extracting(Effect.Request::trigger)
        .containsExactly(Trigger.JOIN);
    assertThat(saves.get(0).writes())
        .extracting(Effect.Request::trigger)
        .containsExactly(Trigger.LEAVE);
  }

  @Test
  void aLibrarysSaveIsKnownByItsLoad() {
    Analysis analysis =
        Games.script(
            """
        local profiles = require(game.ServerScriptService.Packages.ProfileStore).New("Players", {})
        local other = { load = function() end }
        other:load()
        Players.PlayerAdded:Connect(function(player) profiles:StartSessionAsync(tostring(player.UserId)) end)
        """);
    assertThat(analysis.playerSaves()).isEmpty();
    assertThat(analysis.libraryLoads()).extracting(Span::line).containsExactly(6);
  }

  private static final String SESSIONS =
      """
      local sessions = {}
      Players.PlayerRemoving:Connect(function(player)
        if sessions[player] then store:SetAsync(player.UserId, sessions[player]) end
      end)
      """;

  @Test
  void aRecursiveRetryThatDropsItsResultOverwritesTheSave() {
    String game =
        SESSIONS
            + """
        local function load(player)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if ok then return data end
          %s load(player)
        end
        Players.PlayerAdded:Connect(function(player) sessions[player] = load(player) or {} end)
        """;
    Analysis dropping = Games.script(game.formatted(""));
    Analysis returning = Games.script(game.formatted("return"));
    assertThat(dropping.afterFailedLoad(dropping.playerSaves().get(0)))
        .isInstanceOf(FailedLoad.Overwrite.class);
    assertThat(returning.afterFailedLoad(returning.playerSaves().get(0)))
        .isInstanceOf(FailedLoad.Safe.class);
  }

  @Test
  void neitherTheEndOfAMatchNorALateLoadIsAnAutosave() {
    Analysis analysis =
        Games.script(
            SESSIONS
                + """
        local function dataOf(player)
          if not sessions[player] then
            sessions[player] = store:GetAsync(player.UserId) or {}
            store:SetAsync(player.UserId, sessions[player])
          end
          return sessions[player]
        end
        Players.PlayerAdded:Connect(function(player) dataOf(player) end)
        game:GetService("RunService").Heartbeat:Connect(function()
          for _, player in Players:GetPlayers() do dataOf(player).frames = 1 end
        end)
        local running = true
        while running do
          task.wait(1)
          if workspace:GetAttribute("Winner") then
            running = false
            for player, data in sessions do store:SetAsync(player.UserId, data) end
          end
        end
        """);
    assertThat(analysis.timers().autosaves(analysis.playerSaves().get(0))).isEmpty();
  }
}
