package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.SESSIONS;
import static dev.saveproof.rules.Snippets.TABLE_SAVE;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class DiscardedLoadTest {
  private final RuleTester rule = RuleTester.of(new DiscardedLoad());

  @Test
  void flagTakenForTheData() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local data = pcall(store.GetAsync, store, player.UserId) -- expect: discarded-load
                  sessions[player] = data or {}
                end)
                """)
        .verify();
  }

  @Test
  void resultsInTheWrongOrder() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local data, ok = pcall(function() return store:GetAsync(player.UserId) end) -- expect: discarded-load
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                """)
        .verify();
  }

  @Test
  void retryHelperThatReturnsOnlyTheFlag() {
    rule.script(
            TABLE_SAVE
                + """
                local function retry(action)
                  for attempt = 1, 3 do
                    local ok, problem = pcall(action)
                    if ok then return true end
                    warn("failed: " .. tostring(problem))
                  end
                  return false
                end
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = retry(function() return store:GetAsync(player.UserId) end) -- expect: discarded-load
                  if ok then sessions[player] = data or {} end
                end)
                """)
        .verify();
  }

  @Test
  void callerTakesOnlyTheFlag() {
    rule.script(
            TABLE_SAVE
                + """
                local function read(player) return pcall(store.GetAsync, store, player.UserId) end -- expect: discarded-load
                Players.PlayerAdded:Connect(function(player) sessions[player] = read(player) or {} end)
                """)
        .verify();
  }

  @Test
  void assignedBeforeTheLocalExists() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(function() data = store:GetAsync(player.UserId) end) -- expect: discarded-load
                  if ok then sessions[player] = data or {} end
                end)
                """)
        .verify();
  }

  @Test
  void overwrittenByThePcallsOwnResults() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data
                  ok, data = pcall(function() data = store:GetAsync(player.UserId) end) -- expect: discarded-load
                  if ok then sessions[player] = data or {} end
                end)
                """)
        .verify();
  }

  @Test
  void shadowedInsideTheRetryLoop() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local data
                  for attempt = 1, 3 do
                    local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: discarded-load
                    if ok then break end
                    warn(`attempt {attempt}: {data}`)
                  end
                  sessions[player] = data or {}
                end)
                """)
        .verify();
  }

  @Test
  void promiseResolvedWithNothing() {
    rule.script(
            TABLE_SAVE
                + PROMISE
                + """
                Players.PlayerAdded:Connect(function(player)
                  Promise.new(function(resolve)
                    store:GetAsync(player.UserId) -- expect: discarded-load
                    resolve()
                  end):andThen(function(data) sessions[player] = data or {} end)
                end)
                """)
        .verify();
  }

  @Test
  void resultsPackedAndUnpacked() {
    rule.script(
            TABLE_SAVE
                + """
                local function try(action)
                  local results = table.pack(pcall(action))
                  return table.unpack(results, 2)
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = try(function() return store:GetAsync(player.UserId) end) or {}
                end)
                """)
        .verify();
  }

  @Test
  void retryByRecursion() {
    rule.script(
            TABLE_SAVE
                + """
                local function read(player)
                  local data
                  if not pcall(function() data = store:GetAsync(player.UserId) end) then data = read(player) end
                  return data
                end
                Players.PlayerAdded:Connect(function(player) sessions[player] = read(player) or {} end)
                """)
        .verify();
  }

  @Test
  void valueThatOnlyDecidesAKick() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, isBanned = pcall(store.GetAsync, store, player.UserId)
                  if ok and isBanned then player:Kick() end
                end)
                """)
        .verify();
  }

  @Test
  void probeOfTheService() {
    rule.script(
            SERVICES
                + """
                local isOnline = pcall(function() store:GetAsync("probe") end)
                print(isOnline)
                """)
        .verify();
  }

  @Test
  void spareReadBesideTheRealOne() {
    rule.script(
            SESSIONS
                + """
                Players.PlayerAdded:Connect(function(player) pcall(store.GetAsync, store, player.UserId) end)
                """)
        .verify();
  }

  @Test
  void commandThatPrintsARecord() {
    rule.script(
            SERVICES
                + """
                game.ServerStorage.Inspect.Event:Connect(function(player)
                  local record = store:GetAsync(player.UserId)
                  print(record)
                end)
                """)
        .verify();
  }

  @Test
  void onlyTheErrorIsPassedOn() {
    rule.script(
            TABLE_SAVE
                + """
                local function retry(action)
                  local ok, result
                  for _ = 1, 3 do
                    ok, result = pcall(action)
                    if ok then break end
                  end
                  return ok, result
                end
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = retry(function()
                    local read, value = pcall(store.GetAsync, store, player.UserId) -- expect: discarded-load
                    if not read then workspace.Errors:Fire(value) end
                    return read, value
                  end)
                  if ok then sessions[player] = data end
                end)
                """)
        .verify();
  }

  @Test
  void errorAndDataInOneVariable() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, result = pcall(store.GetAsync, store, player.UserId)
                  if not ok then player:Kick(result) else sessions[player] = result or {} end
                end)
                """)
        .verify();
  }
}
