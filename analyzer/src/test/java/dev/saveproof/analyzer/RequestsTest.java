package dev.saveproof.analyzer;

import static dev.saveproof.analyzer.Games.requests;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.game.Game;
import dev.saveproof.game.GameLoader;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "'p_' .. player.UserId",
        "`p_{player.UserId}`",
        "string.format('p_%d', player.UserId)",
        "('p_%s'):format(tostring(player.UserId))",
        "table.concat({ 'p', player.UserId }, '_')",
        "keyOf(player)",
        "Config.Prefix .. player.User.Id"
      })
  void keysHaveOnePatternHoweverTheyAreBuilt(String key) {
    Analysis analysis =
        Games.script(
            """
        local Config = { Prefix = "p_" }
        local function keyOf(who) return Config.Prefix .. who.UserId end
        Players.PlayerAdded:Connect(function(player) store:GetAsync(%s) end)
        """
                .formatted(key));
    assertThat(requests(analysis)).containsExactly("JOIN GET Saves/p_{UserId}");
  }

  @Test
  void aStaleCopyReachesTheLiveModulesThatItRequiresAndNoOthers() {
    String opener = "local store = game:GetService('DataStoreService'):GetDataStore('%s')\n";
    Map<String, String> files =
        Map.of(
            "default.project.json",
            "{\"name\": \"g\", \"tree\": {\"$className\": \"DataModel\","
                + " \"ServerScriptService\": {\"$path\": \"src\"}}}",
            "src/Stores.luau",
            opener.formatted("Coins") + "return { coins = store }",
            "src/Pets.luau",
            opener.formatted("Pets") + "store:GetAsync('all') return {}",
            "legacy/Old.server.luau",
            "require(game.ServerScriptService.Stores).coins:GetAsync('total')");
    Game stale = GameLoader.inMemory(files).games().get(1);
    assertThat(requests(new Analysis(stale))).containsExactly("START GET Coins/total");
  }

  @Test
  void objectsOfOneClassKeepTheirOwnStores() {
    Analysis analysis =
        Games.files(
            Map.of(
                "Repository.luau",
                """
        local Repository = {}
        Repository.__index = Repository
        function Repository.new(name)
          return setmetatable({ backend = game:GetService("DataStoreService"):GetDataStore(name) }, Repository)
        end
        function Repository:read(id) return self.backend:GetAsync(id) end
        return Repository
        """,
                "Main.server.luau",
                """
        local Repository = require(script.Parent.Repository)
        local coins, pets = Repository.new("Coins"), Repository.new("Pets")
        game.Players.PlayerAdded:Connect(function(player) coins:read(player.UserId) end)
        game.Players.PlayerRemoving:Connect(function(player) pcall(pets.read, pets, player.UserId) end)
        """));
    assertThat(requests(analysis))
        .containsExactlyInAnyOrder("JOIN GET Coins/{UserId}", "LEAVE GET Pets/{UserId} protected");
  }

  @Test
  void aSummarisedHelperTakesEachCallersContext() {
    Analysis analysis =
        Games.script(
            """
        local function write(player) store:SetAsync(player.UserId, 1) end
        local function save(player) write(player) end
        Players.PlayerAdded:Connect(function(player) pcall(save, player) end)
        Players.PlayerRemoving:Connect(function(player) save(player) end)
        """);
    assertThat(requests(analysis))
        .containsExactlyInAnyOrder("JOIN SET Saves/{UserId} protected", "LEAVE SET Saves/{UserId}");
  }

  @Test
  void aLoaderReachesEachModulesOwnMethod() {
    String service =
        """
        local Service = { store = game:GetService("DataStoreService"):GetDataStore("%s") }
        function Service:Start() self.store:GetAsync("motd") end
        return Service
        """;
    Analysis analysis =
        Games.files(
            Map.of(
                "Services/A.luau",
                service.formatted("A"),
                "Services/B.luau",
                service.formatted("B"),
                "Main.server.luau",
                """
        for _, module in script.Parent.Services:GetChildren() do
          local service = require(module)
          pcall(service.Start, service)
        end
        """));
    assertThat(requests(analysis))
        .containsExactlyInAnyOrder("START GET A/motd protected", "START GET B/motd protected");
  }

  @Test
  void globalsAndBindablesCarryCallsBetweenScripts() {
    Analysis analysis =
        Games.files(
            Map.of(
                "Data.server.luau",
                Games.HEAD
                    + """
        _G.read = function(player) return store:GetAsync(player.UserId) end
        game.ServerStorage.Save.Event:Connect(function(player) store:SetAsync(player.UserId, 1) end)
        """,
                "Main.server.luau",
                """
        game.Players.PlayerAdded:Connect(function(player) pcall(_G.read, player) end)
        game.Players.PlayerRemoving:Connect(function(player)
          pcall(function() game.ServerStorage.Save:Fire(player) end)
        end)
        """));
    assertThat(requests(analysis))
        .containsExactlyInAnyOrder(
            "JOIN GET Saves/{UserId} protected",
            "LEAVE SET Saves/{UserId}",
            "EVENT SET Saves/{UserId}");
  }

  @Test
  void aMethodChosenByNameIsARequest() {
    Analysis analysis =
        Games.script(
            """
        local function call(method, ...) return store[method](store, ...) end
        call("RemoveAsync", "old")
        """);
    assertThat(requests(analysis)).containsExactly("START REMOVE Saves/old");
  }

  @Test
  void studioOnlyCodeMakesNoRequests() {
    Analysis analysis =
        Games.script(
            """
        local function isOffline() return game:GetService("RunService"):IsStudio() end
        if isOffline() then store:RemoveAsync("test") else store:GetAsync("live") end
        """);
    assertThat(requests(analysis)).containsExactly("START GET Saves/live");
  }

  @Test
  void aWrapperThatConnectsManyRemotesRunsEachHandler() {
    StringBuilder source =
        new StringBuilder(
            """
        local function guarded(remote, handler)
          remote.OnServerEvent:Connect(function(player) handler(player) end)
        end
        """);
    for (int i = 0; i < 30; i++) {
      source.append("guarded(workspace.R, function() store:GetAsync('k" + i + "') end)\n");
    }
    assertThat(requests(Games.script(source.toString())))
        .hasSize(30)
        .contains("REMOTE GET Saves/k29");
  }

  @Test
  void aLoaderOfHundredsOfModulesReachesTheOneWithARequest() {
    Map<String, String> files = new HashMap<>();
    for (int i = 0; i < 200; i++) {
      files.put("Systems/A" + i + ".luau", "return { start = function() end }");
    }
    files.put(
        "Systems/Z.luau", Games.HEAD + "return { start = function() store:GetAsync('motd') end }");
    files.put(
        "Main.server.luau",
        "for _, system in script.Parent.Systems:GetChildren() do pcall(require(system).start) end");
    assertThat(requests(Games.files(files))).containsExactly("START GET Saves/motd protected");
  }

  @Test
  void aModuleFoundByAComputedNameHasItsCaller() {
    Analysis analysis =
        Games.files(
            Map.of(
                "Commands/wipeServer.luau",
                Games.HEAD + "return function() store:RemoveAsync('k') end",
                "Main.server.luau",
                """
        workspace.Run.OnServerEvent:Connect(function(_, name)
          local command = require(script.Parent.Commands:FindFirstChild(name .. "Server"))
          for _ in pairs(command) do end
          pcall(command)
        end)
        """));
    assertThat(requests(analysis)).containsExactly("REMOTE REMOVE Saves/k protected");
  }

  @Test
  void aNameSuggestsAStoreUnlessTheGameHasSuchAMethodOfItsOwn() {
    String reader =
        "local M = {}\nfunction M.read(backupStore) return backupStore:GetAsync('k') end\n";
    assertThat(requests(Games.files(Map.of("M.luau", reader + "return M"))))
        .containsExactly("EXPORT GET {...}/k");
    assertThat(
            requests(Games.files(Map.of("M.luau", reader + "function M:GetAsync() end\nreturn M"))))
        .isEmpty();
  }

  @Test
  void classesFromOneFactoryKeepTheirOwnMethods() {
    Analysis analysis =
        Games.script(
            """
                local function class() local made = {} made.__index = made return made end
                local Vault = class()
                function Vault.new() return setmetatable({}, Vault) end
                function Vault:save() store:SetAsync("k", 1) end
                local Sketch = class()
                function Sketch.new() return setmetatable({}, Sketch) end
                function Sketch:save() end
                pcall(function() Vault.new():save() end)
                workspace.Draw.OnServerEvent:Connect(function() Sketch.new():save() end)
                """);
    assertThat(requests(analysis)).containsExactly("START SET Saves/k protected");
  }
}
