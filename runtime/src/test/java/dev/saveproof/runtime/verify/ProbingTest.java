package dev.saveproof.runtime.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saveproof.game.Game;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The verifier finds the save, and a way to change it, however the game keeps it. */
class ProbingTest {
  private static final String LEAVE_SAVE =
      """
      Players.PlayerRemoving:Connect(function(player)
        if saves[player] then store:SetAsync(player.UserId, saves[player]) end
      end)
      """;

  private static final String TABLE_GAME =
      Games.PRELUDE
          + """
          local saves = {}
          Players.PlayerAdded:Connect(function(player)
            saves[player] = store:GetAsync(player.UserId) or { coins = 0 }
          end)
          """
          + LEAVE_SAVE;

  /** Progress is lost in a shutdown exactly when the server does not wait for it. */
  private static ObservedSave assertTested(Map<String, String> otherFiles, String body) {
    ObservedSave save = null;
    for (Verdict expected : List.of(Verdict.LOSS, Verdict.HELD)) {
      Map<String, String> files = new HashMap<>(otherFiles);
      files.put(
          "Main.server.luau",
          Games.PRELUDE + (expected == Verdict.HELD ? Games.WAIT_ON_CLOSE : "") + body);
      Verification verification = Games.verify(Games.of(files), Games.only(Scenario.SHUTDOWN));
      assertThat(verification.scenarios().get(0).verdict())
          .as(verification.scenarios().get(0).summary())
          .isEqualTo(expected);
      save = verification.saves().get(0);
    }
    return save;
  }

  private static ObservedSave assertTested(String body) {
    return assertTested(Map.of(), body);
  }

  @Test
  void valuesInsideAJsonString() {
    ObservedSave save =
        assertTested(
            """
            local Http = game:GetService("HttpService")
            Players.PlayerAdded:Connect(function(player)
              local gems = Instance.new("IntValue", player)
              gems.Name = "Gems"
              gems.Value = Http:JSONDecode(store:GetAsync(player.Name) or '{"bag":[0]}').bag[1]
            end)
            Players.PlayerRemoving:Connect(function(player)
              store:SetAsync(player.Name, Http:JSONEncode({ bag = { player.Gems.Value }, savedAt = os.time() }))
            end)
            """);
    assertThat(save.key()).isEqualTo("{Name}");
    assertThat(save.progressed()).containsExactly("bag[1]");
    assertThat(save.unwitnessed()).containsExactly("savedAt");
  }

  @Test
  void aSaveThatIsOnlyAName() {
    String source =
        Games.PRELUDE
            + """
            local titles = {}
            Players.PlayerAdded:Connect(function(player)
              local ok, title = pcall(store.GetAsync, store, player.UserId)
              titles[player] = ok and title or "Rookie"
            end)
            Players.PlayerRemoving:Connect(function(player)
              if titles[player] then store:SetAsync(player.UserId, titles[player]) end
            end)
            """;
    assertThat(Games.verify(source, Scenario.FAILED_LOAD).verdict()).isEqualTo(Verdict.LOSS);
    String careful = source.replace("ok and title or \"Rookie\"", "ok and (title or \"Rookie\")");
    assertThat(Games.verify(careful, Scenario.FAILED_LOAD).verdict()).isEqualTo(Verdict.HELD);
  }

  @Test
  void aSetterOfSomethingElseIsNoWayToMakeProgress() {
    String registry =
        """
        local services = {}
        _G.Registry = {}
        function _G.Registry.set(name, service) services[name] = service end
        Players.PlayerAdded:Connect(function(player) services.newest = player end)
        """;
    assertThat(Games.verify(TABLE_GAME + registry, Scenario.SHUTDOWN).summary())
        .contains("29 other players");
  }

  @Test
  void aCountOfThingsToBuildGetsASmallMark() {
    ObservedSave save =
        assertTested(
            """
            local saves = {}
            Players.PlayerAdded:Connect(function(player)
              local save = store:GetAsync(player.UserId) or { coins = 0, bedCount = 1, beds = {} }
              while #save.beds < save.bedCount do
                table.insert(save.beds, { isReady = false })
              end
              saves[player] = save
            end)
            """
                + LEAVE_SAVE);
    assertThat(save.progressed()).containsExactly("coins");
  }

  @Test
  void aNumberThatIsAnIndexGetsASmallMark() {
    ObservedSave save =
        assertTested(
            """
            local saves = {}
            local swords = { { 1 }, { 2 }, { 3 }, { 4 }, { 5 }, { 6 } }
            Players.PlayerAdded:Connect(function(player)
              local save = store:GetAsync(player.UserId) or { a = 1, b = 1, c = 1, kills = 0 }
              print(swords[save.a][1], swords[save.b][1], swords[save.c][1])
              saves[player] = save
            end)
            """
                + LEAVE_SAVE);
    assertThat(save.progressed()).containsExactly("kills");
  }

  @Test
  void aRemoteThatKicksDoesNotHideTheOneThatLoads() {
    assertTested(
        """
        local saves = {}
        workspace.Aim.OnServerEvent:Connect(function(player) player:Kick("Cheat") end)
        workspace.Play.OnServerEvent:Connect(function(player)
          saves[player] = store:GetAsync(player.UserId) or { coins = 0 }
        end)
        workspace.Zoom.OnServerEvent:Connect(function(player) player:Kick("Cheat") end)
        """
            + LEAVE_SAVE);
  }

  @Test
  void aGameMayNeedTwoAssumptions() {
    assertTested(
        """
        local saves = {}
        workspace.Play.OnServerEvent:Connect(function(player)
          saves[player] = store:GetAsync(player.UserId) or { coins = 0, [5] = true }
        end)
        """
            + LEAVE_SAVE);
  }

  @Test
  void aGameThatTakesNoSaveForAFailedLoadIsToldSo() {
    ScenarioResult result =
        Games.verify(
            TABLE_GAME.replace(" or { coins = 0 }", "").replace(LEAVE_SAVE, "")
                + """
            Players.PlayerRemoving:Connect(function(player)
              if saves[player] then store:SetAsync(player.UserId, saves[player]) end
            end)
            """,
            Scenario.SHUTDOWN);
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.blocker().problem()).contains("read, but never written");
  }

  @Test
  void aClampedNumberGetsASmallMark() {
    assertTested(
        """
        local saves = {}
        Players.PlayerAdded:Connect(function(player)
          local stored = store:GetAsync(player.UserId) or { hearts = 1 }
          saves[player] = { hearts = math.min(stored.hearts, 20) }
        end)
        """
            + LEAVE_SAVE);
  }

  @Test
  void aSetOfDirtyPlayers() {
    assertTested(
        """
        local saves, dirty = {}, {}
        Players.PlayerAdded:Connect(function(player)
          saves[player.UserId] = store:GetAsync(player.UserId) or { coins = 0 }
        end)
        Players.PlayerRemoving:Connect(function(player)
          if dirty[player.UserId] then store:SetAsync(player.UserId, saves[player.UserId]) end
        end)
        """);
  }

  @Test
  void aCopyThatIsKeptToDetectChanges() {
    assertTested(
        """
        local live, loaded = {}, {}
        Players.PlayerAdded:Connect(function(player)
          local stored = store:GetAsync(player.UserId)
          live[player], loaded[player] = { coins = stored or 0 }, { was = stored }
        end)
        Players.PlayerRemoving:Connect(function(player)
          if live[player].coins ~= loaded[player].was then store:SetAsync(player.UserId, live[player].coins) end
        end)
        """);
  }

  @Test
  void aTallyThatOnlyTheGamesOwnFunctionKeeps() {
    assertTested(
        """
        local sessions = {}
        function _G.addCoins(player, amount)
          sessions[player].coins += amount
          sessions[player].earned += amount
        end
        Players.PlayerAdded:Connect(function(player)
          sessions[player] = { coins = store:GetAsync(player.UserId) or 0, earned = 0 }
        end)
        Players.PlayerRemoving:Connect(function(player)
          store:IncrementAsync(player.UserId, sessions[player].earned)
        end)
        """);
  }

  @Test
  void aLoadThatARemoteStarts() {
    assertTested(
        """
        local saves = {}
        game.ReplicatedStorage.Remotes.Ready.OnServerEvent:Connect(function(player)
          saves[player] = store:GetAsync(player.UserId) or { coins = 0 }
        end)
        """
            + LEAVE_SAVE);
  }

  @Test
  void aFlagThatIsStoredAsText() {
    assertTested(
        """
        Players.PlayerAdded:Connect(function(player)
          player:SetAttribute("HasSword", store:GetAsync(player.UserId) == "yes")
        end)
        Players.PlayerRemoving:Connect(function(player)
          store:SetAsync(player.UserId, if player:GetAttribute("HasSword") then "yes" else "no")
        end)
        """);
  }

  @Test
  void valuesThatOnlyThePlaceFileHolds() {
    assertTested(
        """
        Players.PlayerAdded:Connect(function(player)
          local stored = store:GetAsync(player.UserId) or {}
          for _, template in game.ServerStorage.Stats:GetChildren() do
            local stat = template:Clone()
            stat.Value = stored[stat.Name] or 0
            stat.Parent = player
          end
        end)
        Players.PlayerRemoving:Connect(function(player)
          local save = {}
          for _, template in game.ServerStorage.Stats:GetChildren() do
            save[template.Name] = player[template.Name].Value
          end
          store:SetAsync(player.UserId, save)
        end)
        """);
  }

  @Test
  void theProgressFileReachesWhatProbingCannot() {
    String body =
        """
        local saves = {}
        Players.PlayerAdded:Connect(function(player)
          saves[player] = { packed = string.pack("d", store:GetAsync(player.UserId) or 0) }
        end)
        function _G.pay(player, amount)
          saves[player].packed = string.pack("d", string.unpack("d", saves[player].packed) + amount)
        end
        Players.PlayerRemoving:Connect(function(player)
          store:SetAsync(player.UserId, (string.unpack("d", saves[player].packed)))
        end)
        """;
    assertThat(Games.verify(Games.PRELUDE + body, Scenario.SHUTDOWN).blocker().kind())
        .isEqualTo(Blocker.Kind.NO_PROGRESS);
    assertTested(
        Map.of(
            VerifyOptions.PROGRESS_FILE,
            "return { version = 1, progress = function(player, amount) _G.pay(player, amount) end }"),
        body);
  }

  @Test
  void aServiceOfKnitWhoseFrameworkIsNotInstalled() {
    String service =
        "local Service = require(game.ReplicatedStorage.Packages.Knit).CreateService({ Name = 'Data' })\n"
            + "function Service:KnitStart()\n"
            + TABLE_GAME
            + "end\nreturn Service";
    assertTested(
        Map.of("Services/Data.luau", service),
        """
        local Knit = require(game.ReplicatedStorage.Packages.Knit)
        Knit.AddServices(script.Parent.Services)
        Knit.Start():catch(warn):await()
        """);
  }

  @Test
  void aModuleThatNothingOnDiskStartsIsTestedWithThatSaid() {
    Game game =
        Games.of(
            Map.of(
                "Main.server.luau",
                "print('hi')",
                "Data.luau",
                "return { Init = function()\n" + TABLE_GAME + "end }"));
    ScenarioResult result = Games.verify(game, Scenario.SHUTDOWN);
    assertThat(result.verdict()).isEqualTo(Verdict.LOSS);
    assertThat(result.summary())
        .endsWith("This assumes that a script in the place file starts Data.");
  }

  @Test
  void aListOfToolsIsWatchedThroughAnAddedName() {
    String source =
        Games.PRELUDE
            + """
            Players.PlayerAdded:Connect(function(player)
              for _, name in store:GetAsync(player.UserId) or {} do
                game.ServerStorage.Tools[name]:Clone().Parent = player.Backpack
              end
            end)
            Players.PlayerRemoving:Connect(function(player)
              local names = {}
              for _, tool in player.Backpack:GetChildren() do table.insert(names, tool.Name) end
              store:SetAsync(player.UserId, names)
            end)
            """;
    assertThat(Games.verify(source, Scenario.FAILED_LOAD).losses())
        .extracting(Loss::after)
        .containsExactly("nil");
  }

  @Test
  void aSaveWhoseScriptStartsLateIsFoundBesideAnEarlyOne() {
    String late = "task.wait(20)\n" + TABLE_GAME.replace("\"Saves\"", "\"Late\"");
    Game game = Games.of(Map.of("Main.server.luau", TABLE_GAME, "Late.server.luau", late));
    assertThat(Games.verify(game, Scenario.SHUTDOWN).losses())
        .extracting(Loss::store)
        .containsExactlyInAnyOrder("Saves", "Late");
  }

  @Test
  void numbersJoinedIntoOneString() {
    assertTested(
        """
        local saves = {}
        Players.PlayerAdded:Connect(function(player)
          local parts = string.split(store:GetAsync(player.UserId) or "0;1", ";")
          saves[player] = { coins = tonumber(parts[1]), wins = tonumber(parts[2]) }
        end)
        Players.PlayerRemoving:Connect(function(player)
          store:SetAsync(player.UserId, `{saves[player].coins};{saves[player].wins}`)
        end)
        """);
  }

  @Test
  void anAutosaveOfTouchedPlayersIsWokenThroughARemoteOrLeftUndecided() {
    String source =
        TABLE_GAME
            + """
            local queue = {}
            workspace.Sell.OnServerEvent:Connect(function(player, item)
              if item == "ore" then
                saves[player].coins += 5
                queue[player] = true
              end
            end)
            while task.wait(60) do
              for player in queue do
                queue[player] = nil
                if saves[player] then store:SetAsync(player.UserId, saves[player]) end
              end
            end
            """;
    assertThat(Games.verify(source, Scenario.CRASH).verdict()).isEqualTo(Verdict.HELD);
    ScenarioResult unreachable =
        Games.verify(
            source.replace("item == \"ore\"", "typeof(item) == \"Instance\""), Scenario.CRASH);
    assertThat(Games.lineAt(unreachable.blocker().position())).contains("task.wait(60)");
  }

  @Test
  void aCacheThatPlayLeavesStaleIsNotChangedEither() {
    String source =
        Games.PRELUDE
            + """
            local cache = {}
            function _G.addCoins(player, amount) player:SetAttribute("coins", player:GetAttribute("coins") + amount) end
            Players.PlayerAdded:Connect(function(player)
              cache[player] = store:GetAsync(player.UserId) or { coins = 0 }
              player:SetAttribute("coins", cache[player].coins)
              while task.wait(60) and player.Parent do store:SetAsync(player.UserId, cache[player]) end
            end)
            Players.PlayerRemoving:Connect(function(player) store:SetAsync(player.UserId, player:GetAttributes()) end)
            """;
    assertThat(Games.verify(source, Scenario.CRASH).verdict()).isEqualTo(Verdict.LOSS);
  }

  @Test
  void aLargeRewardBesideAQueuedCopyIsNotADuplicate() {
    String source =
        Games.PRELUDE
            + """
            local saves, queued = {}, {}
            function _G.addLoaves(player) saves[player].loaves += saves[player].ovens end
            local function save(player)
              queued[player] = table.clone(saves[player])
              while not pcall(function() store:SetAsync(player.UserId, queued[player]) end) do task.wait(1) end
            end
            Players.PlayerAdded:Connect(function(player)
              saves[player] = store:GetAsync(player.UserId) or { loaves = 0, ovens = 1 }
              while task.wait(60) and player.Parent do save(player) end
            end)
            Players.PlayerRemoving:Connect(save)
            """;
    assertThat(Games.verify(source, Scenario.FLAKY_WRITES).verdict()).isEqualTo(Verdict.HELD);
  }

  @Test
  void aSeasonThatEndsDuringTheOutageIsNoLoss() {
    String source =
        Games.PRELUDE
            + """
            local saves = {}
            Players.PlayerAdded:Connect(function(player)
              local ok, save
              repeat ok, save = pcall(store.GetAsync, store, player.UserId) until ok or not task.wait(5)
              save = save or { coins = 0, points = 0 }
              if os.time() % 3600 > 200 then save.points = 0 end
              saves[player] = save
            end)
            """
            + LEAVE_SAVE;
    assertThat(Games.verify(source, Scenario.FAILED_LOAD).verdict()).isEqualTo(Verdict.HELD);
  }

  @Test
  void aProgressFileOfAnotherVersionIsRefused() {
    Game game =
        Games.of(
            Map.of(
                "Main.server.luau",
                TABLE_GAME,
                VerifyOptions.PROGRESS_FILE,
                "return { version = 2 }"));
    assertThatThrownBy(() -> Games.verify(game, Scenario.SHUTDOWN))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("version = 1");
  }

  @Test
  void aSetterThatSavesAtOnceIsNotBypassed() {
    String source =
        TABLE_GAME
            + """
            function _G.addCoins(player, amount)
              saves[player].coins += amount
              store:SetAsync(player.UserId, saves[player])
            end
            """;
    assertThat(Games.verify(source, Scenario.CRASH).verdict()).isEqualTo(Verdict.HELD);
    assertThat(Games.verify(TABLE_GAME, Scenario.CRASH).verdict()).isEqualTo(Verdict.LOSS);
  }

  @Test
  void whatTheGameItselfTakesAwayIsNoLoss() {
    String taxed =
        Games.broken(
            "while task.wait(120) and sessions[player] do",
            "while task.wait(120) and sessions[player] do\nsessions[player].save.coins //= 2");
    assertThat(
            Games.verify(
                    Games.of(taxed),
                    Games.only(
                        Scenario.FAILED_LOAD,
                        Scenario.CRASH,
                        Scenario.FLAKY_WRITES,
                        Scenario.FULL_SERVER,
                        Scenario.RANDOM))
                .scenarios())
        .extracting(ScenarioResult::verdict)
        .doesNotContain(Verdict.LOSS);
  }
}
