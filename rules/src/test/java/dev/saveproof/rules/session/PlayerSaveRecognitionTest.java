package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.SESSIONS;
import static dev.saveproof.rules.Snippets.TABLE_SAVE;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** Which reads and writes make up one player save. */
class PlayerSaveRecognitionTest {

  private final RuleTester rule = RuleTester.of(new DefaultOnFailedLoad());

  @Test
  void valuesMadeByAnotherScript() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local coins = player:WaitForChild("leaderstats"):WaitForChild("Coins")
                  pcall(function() coins.Value = store:GetAsync("id-" .. player.userId) end) -- expect: default-on-failed-load
                end)
                Players.PlayerRemoving:Connect(function(player)
                  store:SetAsync("id-" .. player.userId, player.leaderstats.Coins.Value)
                end)
                """)
        .file(
            "Stats.server.luau",
            """
                game.Players.PlayerAdded:connect(function(player)
                  local stats = Instance.new("Folder", player)
                  stats.Name = "leaderstats"
                  Instance.new("IntValue", stats).Name = "Coins"
                end)
                """)
        .verify();
  }

  @Test
  void jsonSaveKeyedByName() {
    rule.script(
            SERVICES
                + """
                local http = game:GetService("HttpService")
                _G.Data = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, text = pcall(store.GetAsync, store, player.Name) -- expect: default-on-failed-load
                  _G.Data[player.Name] = http:JSONDecode(ok and text or "{}")
                end)
                Players.PlayerRemoving:Connect(function(player)
                  pcall(store.SetAsync, store, player.Name, http:JSONEncode(_G.Data[player.Name]))
                end)
                """)
        .verify();
  }

  @Test
  void playerInTheScopeAndAConstantKey() {
    rule.script(
            """
                local function storeOf(player)
                  return game:GetService("DataStoreService"):GetDataStore("Saves", tostring(player.UserId))
                end
                game.Players.PlayerAdded:Connect(function(player)
                  local ok, coins = pcall(function() return storeOf(player):GetAsync("coins") end) -- expect: default-on-failed-load
                  player:SetAttribute("Coins", ok and coins or 0)
                end)
                game.Players.PlayerRemoving:Connect(function(player)
                  storeOf(player):SetAsync("coins", player:GetAttribute("Coins"))
                end)
                """)
        .verify();
  }

  @Test
  void oneKeySpelledTwoWays() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, ("u_%d"):format(player.UserId)) -- expect: default-on-failed-load
                  sessions[player.UserId] = ok and data or {}
                end)
                while task.wait(60) do
                  for id, data in pairs(sessions) do pcall(store.SetAsync, store, "u" .. "_" .. tostring(id), data) end
                end
                """)
        .verify();
  }

  @Test
  void sessionsKeyedByTheStoreKey() {
    rule.script(
            SERVICES
                + """
                local cache = {}
                Players.PlayerAdded:Connect(function(player)
                  local key = table.concat({ "user", player.UserId }, ":")
                  local ok, data = pcall(store.GetAsync, store, key) -- expect: default-on-failed-load
                  cache[key] = ok and data or {}
                end)
                game:BindToClose(function()
                  for key, data in next, cache do pcall(store.SetAsync, store, key, data) end
                end)
                """)
        .verify();
  }

  @Test
  void onlyTheUnguardedOneOfTwoKeys() {
    rule.script(
            SERVICES
                + """
                local coins, gems = {}, {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId .. "-coins")
                  if ok then coins[player] = value or 0 end
                  ok, value = pcall(store.GetAsync, store, player.UserId .. "-gems") -- expect: default-on-failed-load
                  gems[player] = ok and value or 0
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if coins[player] then store:SetAsync(player.UserId .. "-coins", coins[player]) end
                  if gems[player] then store:SetAsync(player.UserId .. "-gems", gems[player]) end
                end)
                """)
        .verify();
  }

  @Test
  void oneStorePerStat() {
    rule.script(
            """
                local stores = {}
                for _, name in { "Coins", "Gems" } do
                  stores[name] = game:GetService("DataStoreService"):GetDataStore(name)
                end
                game.Players.PlayerAdded:Connect(function(player)
                  for name, store in stores do
                    local ok, value = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                    player:SetAttribute(name, ok and value or 0)
                  end
                end)
                game.Players.PlayerRemoving:Connect(function(player)
                  for name, store in stores do store:SetAsync(player.UserId, player:GetAttribute(name)) end
                end)
                """)
        .verify();
  }

  @Test
  void twoInstancesOfOneWrapperClass() {
    rule.script(
            """
                local Wrapper = require(script.Parent.Wrapper)
                local coinStore, gemStore = Wrapper.new("Coins"), Wrapper.new("Gems")
                local coins, gems = {}, {}
                game.Players.PlayerAdded:Connect(function(player)
                  local ok, value = coinStore:get(player.UserId)
                  if ok then coins[player] = value or 0 end
                  ok, value = gemStore:get(player.UserId)
                  gems[player] = ok and value or 0
                end)
                game.Players.PlayerRemoving:Connect(function(player)
                  if coins[player] then coinStore:set(player.UserId, coins[player]) end
                  if gems[player] then gemStore:set(player.UserId, gems[player]) end
                end)
                """)
        .file(
            "Wrapper.luau",
            """
                local Wrapper = {}
                Wrapper.__index = Wrapper
                function Wrapper.new(name)
                  return setmetatable({ store = game:GetService("DataStoreService"):GetDataStore(name) }, Wrapper)
                end
                function Wrapper:get(key) return pcall(self.store.GetAsync, self.store, key) end -- expect: default-on-failed-load
                function Wrapper:set(key, value) return pcall(self.store.SetAsync, self.store, key, value) end
                return Wrapper
                """)
        .verify();
  }

  @Test
  void lifecycleHooksCalledByALoader() {
    rule.script(
            """
                local services = {}
                for _, module in script.Parent.Services:GetDescendants() do
                  if module:IsA("ModuleScript") then table.insert(services, require(module)) end
                end
                local function each(hook, player)
                  for _, service in services do
                    if service[hook] then task.spawn(service[hook], service, player) end
                  end
                end
                game.Players.PlayerAdded:Connect(function(player) each("OnJoin", player) end)
                game.Players.PlayerRemoving:Connect(function(player) each("OnLeave", player) end)
                """)
        .file(
            "Services/Data.luau",
            SERVICES
                + """
                local Data = { sessions = {} }
                function Data:OnJoin(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  self.sessions[player] = ok and data or {}
                end
                function Data:OnLeave(player) store:SetAsync(player.UserId, self.sessions[player]) end
                return Data
                """)
        .verify();
  }

  @Test
  void loadOnFirstUse() {
    rule.script(
            TABLE_SAVE
                + """
                local function dataOf(player)
                  if not sessions[player] then
                    local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                    sessions[player] = ok and data or { coins = 0 }
                  end
                  return sessions[player]
                end
                workspace.Coin.Touched:Connect(function(hit)
                  local player = Players:GetPlayerFromCharacter(hit.Parent)
                  if player then dataOf(player).coins += 1 end
                end)
                """)
        .verify();
  }

  @Test
  void leaderboardCopyIsNoSave() {
    rule.script(
            SESSIONS
                + """
                local board = game:GetService("DataStoreService"):GetOrderedDataStore("Board")
                Players.PlayerRemoving:Connect(function(player)
                  pcall(board.SetAsync, board, player.UserId, sessions[player] and sessions[player].coins or 0)
                end)
                """)
        .verify();
  }

  @Test
  void recordReadAndWrittenOnDemand() {
    rule.script(
            SERVICES
                + """
                game.ReplicatedStorage.Redeem.OnServerEvent:Connect(function(player, code)
                  local ok, used = pcall(store.GetAsync, store, player.UserId)
                  used = ok and used or {}
                  used[code] = true
                  pcall(store.SetAsync, store, player.UserId, used)
                end)
                """)
        .verify();
  }

  @Test
  void sharedRecordIsNoPlayerSave() {
    rule.script(
            SERVICES
                + """
                local ok, world = pcall(store.GetAsync, store, "world")
                world = ok and world or { day = 1 }
                Players.PlayerRemoving:Connect(function() pcall(store.SetAsync, store, "world", world) end)
                """)
        .verify();
  }

  @Test
  void loadAndWriteThroughOnePcall() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                local function try(method, ...)
                  return pcall(method, store, ...)
                end
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = try(store.GetAsync, player.UserId) -- expect: default-on-failed-load
                  sessions[player] = ok and data or {}
                end)
                Players.PlayerRemoving:Connect(function(player)
                  try(store.SetAsync, player.UserId, sessions[player])
                end)
                """)
        .verify();
  }

  @Test
  void objectWithAStoreNamedAfterThePlayer() {
    rule.script(
            SERVICES
                + """
                local Record = { value = 0 }
                function Record:open()
                  local ok, saved = pcall(self.store.GetAsync, self.store, "Data") -- expect: default-on-failed-load
                  if ok and saved then self.value = saved end
                end
                function Record:close() self.store:SetAsync("Data", self.value) end
                local records = {}
                local function new(name)
                  local self = table.clone(Record)
                  self.store = game:GetService("DataStoreService"):GetDataStore(name)
                  return self
                end
                Players.PlayerAdded:Connect(function(player)
                  records[player] = new(player.UserId)
                  records[player]:open()
                end)
                Players.PlayerRemoving:Connect(function(player) records[player]:close() end)
                """)
        .verify();
  }

  @Test
  void getterThatManyJoinHandlersUse() {
    rule.script(
            TABLE_SAVE
                + """
                local function get(player)
                  if not sessions[player] then
                    local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                    sessions[player] = ok and data or { coins = 0 }
                  end
                  return sessions[player]
                end
                """
                + "Players.PlayerAdded:Connect(function(player) get(player).coins += 1 end)\n"
                    .repeat(9))
        .verify();
  }

  @Test
  void joinThatCallsEveryServiceByAComputedName() {
    rule.file(
            "Data.luau",
            """
                local Players = game:GetService("Players")
                local store = game:GetService("DataStoreService"):GetDataStore("Saves")
                local Data = {}
                Data.records = {}
                function Data.load(self, player) self.records[player] = store:GetAsync(player.UserId) end
                function Data.unload(self, player)
                  if self.records[player] then store:SetAsync(player.UserId, self.records[player]) end
                end
                function Data.start(self)
                  Players.PlayerAdded:Connect(function(player) self:load(player) end)
                  Players.PlayerRemoving:Connect(function(player) self:unload(player) end)
                end
                return Data
                """)
        .file("Lobby.luau", "return { joined = function(self, player) print(player) end }")
        .script(
            """
                local services, signals = {}, { joined = game.Players.PlayerAdded }
                for _, module in { script.Parent.Data, script.Parent.Lobby } do services[module.Name] = require(module) end
                local function broadcast(name, ...)
                  for _, service in services do
                    local hook = service[name]
                    if hook then hook(service, ...) end
                  end
                end
                broadcast("start")
                game.Players.PlayerAdded:Connect(function(player) broadcast(player:GetAttribute("Hook"), player) end)
                """)
        .verify();
  }
}
