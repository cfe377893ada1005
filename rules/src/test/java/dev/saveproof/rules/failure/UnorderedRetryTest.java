package dev.saveproof.rules.failure;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class UnorderedRetryTest {
  private final RuleTester rule = RuleTester.of(new UnorderedRetry());

  @Test
  void encodedBeforeTheFirstAttempt() {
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
                local function save(player)
                  local text = game:GetService("HttpService"):JSONEncode(sessions[player])
                  retry(function() store:SetAsync(player.UserId, text) end) -- expect: unordered-retry
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(save)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do task.spawn(save, player) end
                end
                """)
        .verify();
  }

  @Test
  void aDeepCopyIsASnapshotToo() {
    rule.script(
            SERVICES
                + """
                local DELAYS = { 1, 2, 4 }
                local function copy(original)
                  local result = {}
                  for key, value in original do
                    result[key] = type(value) == "table" and copy(value) or value
                  end
                  return result
                end
                local sessions = {}
                local function save(player)
                  local data = copy(sessions[player])
                  for attempt = 1, 4 do
                    if pcall(store.SetAsync, store, player.UserId, data) then break end -- expect: unordered-retry
                    task.wait(DELAYS[attempt] or 2)
                  end
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(save)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do task.spawn(save, player) end
                end
                """)
        .verify();
  }

  @Test
  void tableOfValueObjects() {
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
                local function save(player)
                  local record = { coins = player.leaderstats.Coins.Value }
                  retry(function() store:UpdateAsync(player.UserId, function() return record end) end) -- expect: unordered-retry
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(save)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do task.spawn(save, player) end
                end
                """)
        .verify();
  }

  @Test
  void countingSavesKeepsNoOrder() {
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
                local running = 0
                local function save(player)
                  local record = table.clone(sessions[player])
                  running += 1
                  retry(function() store:SetAsync(player.UserId, record) end) -- expect: unordered-retry
                  running -= 1
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(save)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do task.spawn(save, player) end
                end
                """)
        .verify();
  }

  @Test
  void eventComesAgain() {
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
                game.ServerStorage.StageReached.Event:Connect(function(player, stage)
                  retry(function() store:SetAsync(player.UserId, stage) end) -- expect: unordered-retry
                end)
                """)
        .verify();
  }

  @Test
  void transformPutsTheSnapshotIntoTheStoredValue() {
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
                local function save(player)
                  local coins = player.leaderstats.Coins.Value
                  retry(store.UpdateAsync, store, player.UserId, function(old) -- expect: unordered-retry
                    old.coins = coins
                    return old
                  end)
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(save)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do task.spawn(save, player) end
                end
                """)
        .verify();
  }

  @Test
  void waitsUntilNoThreadOwnsTheKey() {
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
                local owners = {}
                local function save(player)
                  repeat task.wait() until owners[player] == nil
                  owners[player] = coroutine.running()
                  local record = table.clone(sessions[player])
                  retry(function() store:SetAsync(player.UserId, record) end)
                  owners[player] = nil
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(save)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do task.spawn(save, player) end
                end
                """)
        .verify();
  }

  @Test
  void chainOfPromises() {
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
                local tails = {}
                local function save(player)
                  local record = table.clone(sessions[player])
                  tails[player] = (tails[player] or Promise.resolve()):andThen(function()
                    retry(function() store:SetAsync(player.UserId, record) end)
                  end)
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(save)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do task.spawn(save, player) end
                end
                """)
        .verify();
  }

  @Test
  void liveTable() {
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
                local function save(player)
                  local data = sessions[player]
                  retry(function() store:SetAsync(player.UserId, data) end)
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(save)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do task.spawn(save, player) end
                end
                """)
        .verify();
  }

  @Test
  void liveTableThatTheJoinHasMade() {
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
                local function save(player)
                  local data = sessions[player]
                  retry(function() store:SetAsync(player.UserId, data) end)
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = { coins = store:GetAsync(player.UserId) or 0 }
                  while task.wait(60) do save(player) end
                end)
                Players.PlayerRemoving:Connect(save)
                """)
        .verify();
  }

  @Test
  void encodedOnEachAttempt() {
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
                local function save(player)
                  local data = sessions[player]
                  retry(function() store:SetAsync(player.UserId, game:GetService("HttpService"):JSONEncode(data)) end)
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(save)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do task.spawn(save, player) end
                end
                """)
        .verify();
  }

  @Test
  void givesWayToANewerWrite() {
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
                local turns = {}
                local function save(player)
                  local record = table.clone(sessions[player])
                  local turn = (turns[player] or 0) + 1
                  turns[player] = turn
                  retry(function()
                    if turns[player] == turn then store:SetAsync(player.UserId, record) end
                  end)
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(save)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do task.spawn(save, player) end
                end
                """)
        .verify();
  }

  @Test
  void lockInAnAttribute() {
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
                local function save(player)
                  while player:GetAttribute("Saving") do task.wait() end
                  player:SetAttribute("Saving", true)
                  local record = table.clone(sessions[player])
                  retry(function() store:SetAsync(player.UserId, record) end)
                  player:SetAttribute("Saving", false)
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(save)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do task.spawn(save, player) end
                end
                """)
        .verify();
  }

  @Test
  void queueForEachKey() {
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
                local queues = {}
                local function enqueue(key, job)
                  if queues[key] then return table.insert(queues[key], job) end
                  queues[key] = { job }
                  while #queues[key] > 0 do table.remove(queues[key], 1)() end
                  queues[key] = nil
                end
                local function save(player)
                  local record = table.clone(sessions[player])
                  enqueue(player.UserId, function() retry(store.SetAsync, store, player.UserId, record) end)
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(save)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do task.spawn(save, player) end
                end
                """)
        .verify();
  }

  @Test
  void onlyFinalWrites() {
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
                local function save(player)
                  retry(store.SetAsync, store, player.UserId, player:GetAttribute("Coins"))
                end
                Players.PlayerRemoving:Connect(save)
                game:BindToClose(function()
                  for _, player in Players:GetPlayers() do save(player) end
                end)
                """)
        .verify();
  }
}
