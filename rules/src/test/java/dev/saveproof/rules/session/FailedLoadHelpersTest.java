package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.TABLE_SAVE;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** How a read's failure travels through retries, helpers and promises. */
class FailedLoadHelpersTest {

  private final RuleTester rule = RuleTester.of(new DefaultOnFailedLoad());

  @Test
  void retriesRunOut() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local data, ok
                  local tries = 0
                  repeat
                    tries += 1
                    ok = pcall(function() data = store:GetAsync(player.UserId) end) -- expect: default-on-failed-load
                  until ok or tries == 3
                  sessions[player] = data or { coins = 0 }
                end)
                """)
        .verify();
  }

  @Test
  void retriesUntilItWorks() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data
                  while not ok do
                    ok, data = pcall(store.GetAsync, store, player.UserId)
                    task.wait(1)
                  end
                  sessions[player] = data or { coins = 0 }
                end)
                """)
        .verify();
  }

  @Test
  void lastAttemptGivesUp() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local data
                  for attempt = 1, 3 do
                    if pcall(function() data = store:GetAsync(player.UserId) end) then break end
                    if attempt == 3 then return player:Kick() end
                  end
                  sessions[player] = data or { coins = 0 }
                end)
                """)
        .verify();
  }

  @Test
  void recursiveRetryThatEndsInDefaults() {
    rule.script(
            TABLE_SAVE
                + """
                local function read(player, left)
                  if left == 0 then return { coins = 0 } end
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  if ok then return data or { coins = 0 } end
                  return read(player, left - 1)
                end
                Players.PlayerAdded:Connect(function(player) sessions[player] = read(player, 5) end)
                """)
        .verify();
  }

  @Test
  void shadowedSuccessFlag() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = true, nil
                  for _ = 1, 3 do
                    local ok = pcall(function() data = store:GetAsync(player.UserId) end) -- expect: default-on-failed-load
                    if ok then break end
                  end
                  if not ok then return end
                  sessions[player] = data or { coins = 0 }
                end)
                """)
        .verify();
  }

  @Test
  void retryHelperThatThrowsAtTheEnd() {
    rule.script(
            TABLE_SAVE
                + """
                local function retry(tries, action, ...)
                  local last
                  for _ = 1, tries do
                    local results = { pcall(action, ...) }
                    if results[1] then return select(2, unpack(results)) end
                    last = results[2]
                  end
                  error(last, 2)
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = retry(3, store.GetAsync, store, player.UserId) or { coins = 0 }
                end)
                """)
        .verify();
  }

  @Test
  void helperReturnsAStatusString() {
    rule.script(
            TABLE_SAVE
                + """
                local function read(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if not ok then return "failed" end
                  return if data then "found" else "new", data
                end
                Players.PlayerAdded:Connect(function(player)
                  local status, data = read(player)
                  if status == "failed" then return end
                  sessions[player] = data or { coins = 0 }
                end)
                """)
        .verify();
  }

  @Test
  void helperReturnsAResultTable() {
    rule.script(
            TABLE_SAVE
                + """
                local function read(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  return { ok = ok, value = ok and data or nil }
                end
                Players.PlayerAdded:Connect(function(player)
                  local result = read(player)
                  if result.ok then sessions[player] = result.value or { coins = 0 } end
                end)
                """)
        .verify();
  }

  @Test
  void outerPcallAroundAHelperThatSwallowsTheError() {
    rule.script(
            TABLE_SAVE
                + """
                local function read(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  return ok and data or nil
                end
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(read, player)
                  if not ok then return player:Kick() end
                  sessions[player] = data or { coins = 0 }
                end)
                """)
        .verify();
  }

  @Test
  void xpcallHandlerReturnsDefaults() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local _, data = xpcall(store.GetAsync, function() return { coins = 0 } end, store, player.UserId) -- expect: default-on-failed-load
                  sessions[player] = data
                end)
                """)
        .verify();
  }

  @Test
  void promiseCatchReturnsDefaults() {
    rule.script(
            TABLE_SAVE
                + PROMISE
                + """
                Players.PlayerAdded:Connect(function(player)
                  Promise.try(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                    :catch(warn)
                    :andThen(function(data) sessions[player] = data or { coins = 0 } end)
                end)
                """)
        .verify();
  }

  @Test
  void promiseCatchComesLast() {
    rule.script(
            TABLE_SAVE
                + PROMISE
                + """
                Players.PlayerAdded:Connect(function(player)
                  Promise.try(store.GetAsync, store, player.UserId)
                    :andThen(function(data) sessions[player] = data or { coins = 0 } end)
                    :catch(function() player:Kick() end)
                end)
                """)
        .verify();
  }

  @Test
  void rejectedPromiseAwaitedAndChecked() {
    rule.script(
            TABLE_SAVE
                + PROMISE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = Promise.new(function(resolve, reject)
                    local read, value = pcall(store.GetAsync, store, player.UserId)
                    if read then resolve(value) else reject(value) end
                  end):await()
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                """)
        .verify();
  }

  @Test
  void resultHandedBackThroughACoroutine() {
    rule.script(
            TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local thread = coroutine.running()
                  task.defer(function() task.spawn(thread, pcall(store.GetAsync, store, player.UserId)) end)
                  local ok, data = coroutine.yield()
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                """)
        .verify();
  }

  @Test
  void readWrappedByAMissingModule() {
    rule.script(
            TABLE_SAVE
                + """
                local Retry = require(game.ReplicatedStorage.Packages.Retry)
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = Retry(function() return store:GetAsync(player.UserId) end) or { coins = 0 } -- undecided: default-on-failed-load
                end)
                """)
        .verify();
  }

  @Test
  void templateCopiedByAMissingModule() {
    rule.script(
            TABLE_SAVE
                + """
                local TableUtil = require(game.ReplicatedStorage.Packages.TableUtil)
                local TEMPLATE = { coins = 0 }
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  sessions[player] = ok and data or TableUtil.Copy(TEMPLATE, true)
                end)
                """)
        .verify();
  }

  @Test
  void defaultsMergedByAMissingModule() {
    rule.script(
            TABLE_SAVE
                + """
                local Sift = require(game.ReplicatedStorage.Packages.Sift)
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  sessions[player] = Sift.Dictionary.merge({ coins = 0 }, ok and data or {})
                end)
                """)
        .verify();
  }
}
