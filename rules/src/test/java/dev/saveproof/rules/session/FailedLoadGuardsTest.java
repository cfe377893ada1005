package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.STATS;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;

/** Flags that keep a player's defaults from being saved, and flags that only seem to. */
class FailedLoadGuardsTest {

  private final RuleTester rule = RuleTester.of(new DefaultOnFailedLoad());

  @Test
  void setOfFailedPlayers() {
    rule.script(
            STATS
                + """
                local failed = {}
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId)
                  if ok then coins.Value = value or 0 else failed[player.UserId] = true end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if not failed[player.UserId] then save(player) end
                  failed[player.UserId] = nil
                end)
                """)
        .verify();
  }

  @Test
  void failureFlagClearedBeforeItIsChecked() {
    rule.script(
            STATS
                + """
                local failed = {}
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  if ok then coins.Value = value or 0 else failed[player] = true end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  failed[player] = nil
                  if not failed[player] then save(player) end
                end)
                """)
        .verify();
  }

  @Test
  @Disabled("a player and their UserId are taken for the same table key")
  void failureFlagUnderAnotherKey() {
    rule.script(
            STATS
                + """
                local failed = {}
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  if ok then coins.Value = value or 0 else failed[player.UserId] = true end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if not failed[player] then save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void listOfLoadedPlayers() {
    rule.script(
            STATS
                + """
                local loaded = {}
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId)
                  if not ok then return end
                  coins.Value = value or 0
                  table.insert(loaded, player)
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if table.find(loaded, player) then save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void listOfFailedPlayers() {
    rule.script(
            STATS
                + """
                local failed = {}
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId)
                  if ok then coins.Value = value or 0 else table.insert(failed, player.UserId) end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if not table.find(failed, player.UserId) then save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void markerChildOnFailure() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId)
                  if ok then coins.Value = value or 0 else Instance.new("Folder", player).Name = "DoNotSave" end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if not player:FindFirstChild("DoNotSave") then save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void boolValueTestedWithoutItsValue() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local coins, loaded = addStats(player), Instance.new("BoolValue")
                  loaded.Name = "Loaded"
                  loaded.Parent = player
                  local ok, value = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  if ok then coins.Value = value or 0 end
                  loaded.Value = ok
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if player:FindFirstChild("Loaded") then save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void tagOnLoadedPlayers() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId)
                  if not ok then return end
                  coins.Value = value or 0
                  game:GetService("CollectionService"):AddTag(player, "Loaded")
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if player:HasTag("Loaded") then save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void stateFromAnEnumTable() {
    rule.script(
            STATS
                + """
                local State = table.freeze({ Loading = 1, Ready = 2, Failed = 3 })
                local states = {}
                Players.PlayerAdded:Connect(function(player)
                  states[player] = State.Loading
                  local coins = addStats(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId)
                  if ok then coins.Value = value or 0 end
                  states[player] = ok and State.Ready or State.Failed
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if states[player] == State.Ready then save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void shutdownSkipsTheGuard() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  if ok then coins.Value = value or 0 end
                  player:SetAttribute("Loaded", ok)
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if player:GetAttribute("Loaded") then save(player) end
                end)
                game:BindToClose(function()
                  for _, player in Players:GetPlayers() do save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void forceArgumentBypassesTheGuard() {
    rule.script(
            STATS
                + """
                local loaded = {}
                local function maybeSave(player, force)
                  if force or loaded[player] then save(player) end
                end
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  if ok then coins.Value, loaded[player] = value or 0, true end
                end)
                Players.PlayerRemoving:Connect(function(player) maybeSave(player, true) end)
                """)
        .verify();
  }

  @Test
  void guardKeptInAnotherModule() {
    rule.script(
            STATS
                + """
                local Status = require(script.Parent.Status)
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId)
                  coins.Value = ok and value or 0
                  Status:set(player, "canSave", ok)
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if Status:get(player, "canSave") then save(player) end
                end)
                """)
        .file(
            "Status.luau",
            """
                local Status = { all = {} }
                function Status:set(player, name, value)
                  self.all[player.UserId] = self.all[player.UserId] or {}
                  self.all[player.UserId][name] = value
                end
                function Status:get(player, name) return (self.all[player.UserId] or {})[name] end
                return Status
                """)
        .verify();
  }

  @Test
  void guardAskedOfAMissingModule() {
    rule.script(
            STATS
                + """
                local Status = require(game.ReplicatedStorage.Packages.Status)
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId) -- undecided: default-on-failed-load
                  coins.Value = ok and value or 0
                  Status.set(player, ok)
                end)
                Players.PlayerRemoving:Connect(function(player) if Status.get(player) then save(player) end end)
                """)
        .verify();
  }

  @Test
  void saveDisconnectedOnFailure() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  local connection = player.Destroying:Connect(function() save(player) end)
                  local ok, value = pcall(store.GetAsync, store, player.UserId)
                  if ok then coins.Value = value or 0 else connection:Disconnect() end
                end)
                """)
        .verify();
  }

  @Test
  void dirtyFlagIsNoGuard() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  sessions[player] = { data = ok and data or { coins = 0 }, dirty = false }
                end)
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player)
                  sessions[player].data.coins += 1
                  sessions[player].dirty = true
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local session = sessions[player]
                  if session.dirty then pcall(store.SetAsync, store, player.UserId, session.data) end
                end)
                """)
        .verify();
  }
}
