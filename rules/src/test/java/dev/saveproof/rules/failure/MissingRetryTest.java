package dev.saveproof.rules.failure;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class MissingRetryTest {
  private final RuleTester rule = RuleTester.of(new MissingRetry());

  @Test
  void onlyTheWriteIsRetried() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: missing-retry
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  retry(store.SetAsync, store, player.UserId, data)
                end)
                """)
        .verify();
  }

  @Test
  void onlyTheAutosaveIsRetried() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = retry(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                task.spawn(function()
                  while task.wait(60) do
                    for player, data in sessions do retry(store.SetAsync, store, player.UserId, data) end
                  end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  pcall(store.SetAsync, store, player.UserId, data) -- expect: missing-retry
                end)
                """)
        .verify();
  }

  @Test
  void loopAlwaysEndsOnItsFirstTurn() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = retry(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  for _ = 1, 3 do
                    local ok = pcall(store.SetAsync, store, player.UserId, data) -- expect: missing-retry
                    break
                  end
                end)
                """)
        .verify();
  }

  @Test
  void innerPcallHidesTheFailure() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = retry(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  retry(function() pcall(store.SetAsync, store, player.UserId, data) end) -- expect: missing-retry
                end)
                """)
        .verify();
  }

  @Test
  void loopAlsoWaitsForALock() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = retry(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  for attempt = 1, script:GetAttribute("Tries") do
                    local ok, written = pcall(store.UpdateAsync, store, player.UserId, function(old)
                      return if old.lock == game.JobId then data else nil
                    end)
                    if ok and written then break end
                    task.wait(attempt)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void loopOverThePlayersIsNoRetry() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = retry(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  local players = Players:GetPlayers()
                  for index = 1, #players do
                    local other = players[index]
                    if not pcall(store.SetAsync, store, other.UserId, sessions[other]) then warn("failed") end -- expect: missing-retry
                  end
                end)
                """)
        .verify();
  }

  @Test
  void secondCall() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = retry(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  local function write() return pcall(store.SetAsync, store, player.UserId, data) end
                  if not write() then write() end
                end)
                """)
        .verify();
  }

  @Test
  void failedWriteIsLeftForATimer() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = retry(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                local unsaved = {}
                task.spawn(function()
                  while task.wait(10) do
                    for userId, data in unsaved do
                      if pcall(store.SetAsync, store, userId, data) then unsaved[userId] = nil end
                    end
                  end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  if not pcall(store.SetAsync, store, player.UserId, data) then unsaved[player.UserId] = data end
                  sessions[player] = nil
                end)
                """)
        .verify();
  }

  @Test
  void missingHelperMayRetry() {
    rule.script(
            SERVICES
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = retry(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  require(script.Parent.Missing)(function() store:SetAsync(player.UserId, data) end)
                end)
                """)
        .verify();
  }

  @Test
  void promiseRetry() {
    rule.script(
            SERVICES
                + PROMISE
                + """
                local function retry(request, ...)
                  for attempt = 1, 4 do
                    local ok, result = pcall(request, ...)
                    if ok then return true, result end
                    task.wait(2 ^ attempt)
                  end
                  return false
                end
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = retry(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  Promise.retry(Promise.promisify(function() store:SetAsync(player.UserId, data) end), 3)
                end)
                """)
        .verify();
  }
}
