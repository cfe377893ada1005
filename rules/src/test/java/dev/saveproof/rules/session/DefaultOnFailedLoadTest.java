package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.SESSIONS;
import static dev.saveproof.rules.Snippets.STATS;
import static dev.saveproof.rules.Snippets.TABLE_SAVE;
import static dev.saveproof.rules.Snippets.mark;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** Whether a failed read leaves the server holding defaults for the player. */
class DefaultOnFailedLoadTest {
  private static final String REPORTED_SESSIONS =
      mark(SESSIONS, "store.GetAsync", "expect: default-on-failed-load");

  private final RuleTester rule = RuleTester.of(new DefaultOnFailedLoad());

  @Test
  void failureTakenForANewPlayer() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  sessions[player] = if ok and data then data else { coins = 0 }
                end)
                """)
        .verify();
  }

  @Test
  void defaultsForANewPlayerAreRight() {
    rule.script(SESSIONS).verify();
  }

  @Test
  void aStoreThatMayBeMissingIsThereWhenItsLoadFails() {
    rule.script(
            """
            local Players = game:GetService("Players")
            local store
            pcall(function() store = game:GetService("DataStoreService"):GetDataStore("Coins") end)
            local sessions, failed = {}, {}
            Players.PlayerAdded:Connect(function(player)
              local saved
              for attempt = 1, 3 do
                local ok = pcall(function() saved = store and store:GetAsync(player.UserId) end)
                failed[player] = not ok or nil
                if ok then break end
              end
              sessions[player] = saved or { coins = 0 }
            end)
            Players.PlayerRemoving:Connect(function(player)
              if not failed[player] and store then
                store:SetAsync(player.UserId, sessions[player])
              end
            end)
            """)
        .verify();
  }

  @Test
  void uncaughtFailureAfterTheDefaultsAreInPlace() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = { coins = 0 }
                  sessions[player] = store:GetAsync(player.UserId) or sessions[player] -- expect: default-on-failed-load
                end)
                """)
        .verify();
  }

  @Test
  void uncaughtFailureBeforeAnyState() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                """)
        .verify();
  }

  @Test
  void kickingDoesNotStopTheLeaveSave() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = { coins = 0 }
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  if not ok then return player:Kick() end
                  if data then sessions[player] = data end
                end)
                """)
        .verify();
  }

  @Test
  void entryRemovedOnFailure() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = { coins = 0 }
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if not ok then sessions[player] = nil elseif data then sessions[player] = data end
                end)
                """)
        .verify();
  }

  @Test
  void valuesMadeBeforeTheRead() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  if ok then coins.Value = value or 0 end
                end)
                Players.PlayerRemoving:Connect(save)
                """)
        .verify();
  }

  @Test
  void saveThrowsBecauseTheValuesWereNeverMade() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId)
                  if ok then addStats(player).Value = value or 0 end
                end)
                Players.PlayerRemoving:Connect(save)
                """)
        .verify();
  }

  @Test
  void loadThroughUpdateAsync() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local data = { coins = 0 }
                  pcall(store.UpdateAsync, store, player.UserId, function(old) -- expect: default-on-failed-load
                    data = old or data
                    return data
                  end)
                  sessions[player] = data
                end)
                """)
        .verify();
  }

  @Test
  void defaultsWrittenAtOnce() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  if ok and data then
                    sessions[player] = data
                  else
                    pcall(store.SetAsync, store, player.UserId, { coins = 0 })
                  end
                end)
                """)
        .verify();
  }

  @Test
  void entryCreatedLaterByAGetter() {
    rule.script(
            REPORTED_SESSIONS
                + """
                local function dataOf(player)
                  sessions[player] = sessions[player] or { coins = 0 }
                  return sessions[player]
                end
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player)
                  dataOf(player).coins += 1
                end)
                """)
        .verify();
  }

  @Test
  void defaultsPutInPlaceByAnotherHandler() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  if ok and data then sessions[player] = data end
                end)
                Players.PlayerAdded:Connect(function(player) sessions[player] = { coins = 0 } end)
                """)
        .verify();
  }

  @Test
  void defaultsPutInPlaceOnSpawn() {
    rule.script(
            REPORTED_SESSIONS
                + """
                Players.PlayerAdded:Connect(function(player)
                  player.CharacterAdded:Connect(function()
                    if not sessions[player] then sessions[player] = { coins = 0 } end
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void spawnHandlerConnectedOnlyOnSuccess() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if not ok then return end
                  sessions[player] = data
                  player.CharacterAdded:Connect(function() sessions[player] = sessions[player] or { coins = 0 } end)
                end)
                """)
        .verify();
  }

  @Test
  void defaultsFromAnIndexMetamethod() {
    rule.script(
            REPORTED_SESSIONS
                + """
                setmetatable(sessions, { __index = function(self, player)
                  self[player] = { coins = 0 }
                  return self[player]
                end })
                """)
        .verify();
  }

  @Test
  void defaultSuppliedByTheSave() {
    rule.script(
            SERVICES
                + """
                local coins = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, value = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  if ok then coins[player] = value or 0 end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  pcall(store.SetAsync, store, player.UserId, { coins = coins[player] or 0 })
                end)
                """)
        .verify();
  }

  @Test
  void emptyInventoryAfterAFailedLoad() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, names = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  for _, name in ok and names or {} do
                    game.ServerStorage.Tools[name]:Clone().Parent = player.StarterGear
                  end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local names = {}
                  for _, tool in player.StarterGear:GetChildren() do table.insert(names, tool.Name) end
                  pcall(store.SetAsync, store, player.UserId, names)
                end)
                """)
        .verify();
  }

  @Test
  void defaultsOnlyInStudio() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if not ok and not RunService:IsStudio() then return player:Kick() end
                  sessions[player] = ok and data or { coins = 0 }
                end)
                """)
        .verify();
  }

  @Test
  void getterHandsOutDefaultsWithoutKeepingThem() {
    rule.script(
            SESSIONS
                + """
                game.ReplicatedStorage.Get.OnServerInvoke = function(player) return sessions[player] or { coins = 0 } end
                """)
        .verify();
  }

  @Test
  void wipeOnRequestIsNotAFailedLoad() {
    rule.script(
            SESSIONS
                + """
                game.ReplicatedStorage.Wipe.OnServerEvent:Connect(function(player)
                  pcall(store.SetAsync, store, player.UserId, { coins = 0 })
                end)
                """)
        .verify();
  }

  @Test
  void defaultsFromARemoteHandler() {
    rule.script(
            REPORTED_SESSIONS
                + """
                game.ReplicatedStorage.Act.OnServerEvent:Connect(function(player, id)
                  sessions[player] = sessions[player] or { coins = 0 }
                  sessions[player].coins += 1
                end)
                """)
        .verify();
  }

  @Test
  void errorMessageIsNoTable() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local _, result = pcall(store.GetAsync, store, player.UserId)
                  if type(result) == "string" then return end
                  sessions[player] = result or { coins = 0 }
                end)
                """)
        .verify();
  }

  @Test
  void listOfErrors() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local errors = {}
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if not ok then table.insert(errors, data) end
                  if #errors == 0 then sessions[player] = ok and data or { coins = 0 } end
                end)
                """)
        .verify();
  }

  @Test
  void tableOfErrors() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local errors = {}
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if not ok then errors.coins = data end
                  if next(errors) == nil then sessions[player] = ok and data or { coins = 0 } end
                end)
                """)
        .verify();
  }

  @Test
  void listOfErrorsThatIsDrained() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local errors = {}
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  if not ok then table.insert(errors, data) warn(table.remove(errors)) end
                  if #errors == 0 then sessions[player] = ok and data or { coins = 0 } end
                end)
                """)
        .verify();
  }

  @Test
  void storeNamedAfterEachStat() {
    rule.script(
            SERVICES
                + """
                local service = game:GetService("DataStoreService")
                Players.PlayerAdded:Connect(function(player)
                  local stats = Instance.new("Folder", player)
                  stats.Name = "leaderstats"
                  for _, name in { "Coins", "Gems" } do
                    local stat = Instance.new("IntValue", stats)
                    stat.Name = name
                    local own = service:GetDataStore(name)
                    local ok, value = pcall(own.GetAsync, own, player.UserId) -- expect: default-on-failed-load
                    stat.Value = ok and value or 0
                  end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  for _, stat in player.leaderstats:GetChildren() do
                    service:GetDataStore(stat.Name):SetAsync(player.UserId, stat.Value)
                  end
                end)
                """)
        .verify();
  }
}
