package dev.saveproof.rules.failure;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class RetryWithoutBackoffTest {
  private final RuleTester rule = RuleTester.of(new RetryWithoutBackoff());

  @Test
  void recursionWithAFixedPause() {
    rule.script(
            SERVICES
                + """
                local function read(key, left)
                  local ok, value = pcall(store.GetAsync, store, key)
                  if ok or left == 0 then return value end
                  task.wait(2)
                  return read(key, left - 1) -- expect: retry-without-backoff
                end
                Players.PlayerAdded:Connect(function(player)
                  read(player.UserId, 3)
                end)
                """)
        .verify();
  }

  @Test
  void waitsOnlyForBudget() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 5 do -- expect: retry-without-backoff
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    while game:GetService("DataStoreService"):GetRequestBudgetForRequestType(0) < 1 do
                      task.wait(5)
                    end
                  end
                end)
                """)
        .verify();
  }

  @Test
  void computesABackoffAndWaitsForSomethingElse() {
    rule.script(
            SERVICES
                + """
                local BASE = 1
                Players.PlayerAdded:Connect(function(player)
                  local pause = 1
                  for attempt = 1, 5 do -- expect: retry-without-backoff
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    pause *= 2
                    task.wait(BASE)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void pauseIsResetOnEachTurn() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 5 do -- expect: retry-without-backoff
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    local pause = 1
                    task.wait(pause)
                    pause *= 2
                  end
                end)
                """)
        .verify();
  }

  @Test
  void jitterAloneDoesNotGrow() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 5 do -- expect: retry-without-backoff
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(1 + math.random())
                  end
                end)
                """)
        .verify();
  }

  @Test
  void pauseFromAnAttribute() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local pause = script:GetAttribute("Pause")
                  for attempt = 1, 5 do -- expect: retry-without-backoff
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(pause)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void waitIsTheLoopsCondition() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  while task.wait(3) do -- expect: retry-without-backoff
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    print("again")
                  end
                end)
                """)
        .verify();
  }

  @Test
  void skipsTheRequestOnceItHasWorked() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok = false
                  for _ = 1, 3 do -- expect: retry-without-backoff
                    if not ok then ok = pcall(store.GetAsync, store, player.UserId) end
                  end
                end)
                """)
        .verify();
  }

  @Test
  void flagIsRaisedInsideThePcall() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local done, tries = false, 0
                  while not done and tries < 3 do -- expect: retry-without-backoff
                    tries += 1
                    pcall(function()
                      store:SetAsync(player.UserId, 1)
                      done = true
                    end)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void loopAroundAHelperThatCatches() {
    rule.script(
            SERVICES
                + """
                local function write(player)
                  local ok, problem = pcall(store.SetAsync, store, player.UserId, 1)
                  if not ok then warn(problem) return false end
                  return true
                end
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 5 do -- expect: retry-without-backoff
                    if write(player) then break end
                    task.wait(1)
                  end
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
                Players.PlayerAdded:Connect(function(player)
                  Promise.retryWithDelay(function() -- expect: retry-without-backoff
                    return Promise.try(function() return store:GetAsync(player.UserId) end)
                  end, 5, 2)
                end)
                """)
        .verify();
  }

  @Test
  void promiseChainThatCallsItself() {
    rule.script(
            SERVICES
                + PROMISE
                + """
                local function read(key, attempt)
                  return Promise.try(function() return store:GetAsync(key) end):catch(function(problem)
                    if attempt == 4 then return Promise.reject(problem) end
                    return Promise.delay(1):andThen(function() return read(key, attempt + 1) end) -- expect: retry-without-backoff
                  end)
                end
                Players.PlayerAdded:Connect(function(player)
                  read(player.UserId, 1)
                end)
                """)
        .verify();
  }

  @Test
  void firstTryStandsBeforeTheLoop() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, tries = pcall(store.SetAsync, store, player.UserId, 1), 0
                  while not ok and tries < 3 do -- expect: retry-without-backoff
                    tries += 1
                    task.wait(1)
                    ok = pcall(store.SetAsync, store, player.UserId, 1)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void rescheduledThroughAClosure() {
    rule.script(
            SERVICES
                + """
                local Data = {}
                function Data.save(player)
                  if not pcall(store.SetAsync, store, player.UserId, 1) then
                    task.delay(3, function()
                      if player.Parent then Data.save(player) end -- expect: retry-without-backoff
                    end)
                  end
                end
                Players.PlayerRemoving:Connect(Data.save)
                """)
        .verify();
  }

  @Test
  void twoFunctionsThatCallEachOther() {
    rule.script(
            SERVICES
                + """
                local write
                local function again(player, attempt)
                  task.wait(2)
                  write(player, attempt + 1) -- expect: retry-without-backoff
                end
                function write(player, attempt)
                  if not pcall(store.SetAsync, store, player.UserId, 1) and attempt < 4 then again(player, attempt) end
                end
                Players.PlayerAdded:Connect(function(player)
                  write(player, 1)
                end)
                """)
        .verify();
  }

  @Test
  void statusStartsAsNil() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, pages
                  while not ok do -- expect: retry-without-backoff
                    ok, pages = pcall(function() return store:ListKeysAsync() end)
                    if not ok then task.wait(3) end
                  end
                end)
                """)
        .verify();
  }

  @Test
  void countIsAParameter() {
    rule.script(
            SERVICES
                + """
                local function retry(most, request, ...)
                  local tries, ok, result = 0, nil, nil
                  repeat -- expect: retry-without-backoff
                    tries += 1
                    ok, result = pcall(request, ...)
                    if not ok then task.wait(1) end
                  until tries == most or ok
                  return if ok then result else error(result)
                end
                Players.PlayerAdded:Connect(function(player)
                  retry(3, store.GetAsync, store, player.UserId)
                end)
                """)
        .verify();
  }

  @Test
  void requestIsInTheLoopsCondition() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local tries = 0
                  while tries < 3 and not pcall(store.SetAsync, store, player.UserId, 1) do -- expect: retry-without-backoff
                    tries += 1
                    task.wait(2)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void tableOfDelays() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for _, pause in { 1, 2, 4 } do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(pause)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void delaysLookedUpByAttempt() {
    rule.script(
            SERVICES
                + """
                local DELAYS = { 1, 2, 4 }
                Players.PlayerAdded:Connect(function(player)
                  local tries = 0
                  while tries < 3 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    tries += 1
                    task.wait(DELAYS[tries])
                  end
                end)
                """)
        .verify();
  }

  @Test
  void delayFromMissingCode() {
    rule.script(
            SERVICES
                + """
                local Backoff = require(script.Parent.Missing)
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 5 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    Backoff.sleep(attempt)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void unknownBaseUnderACap() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for attempt = 1, 5 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    task.wait(math.min(script:GetAttribute("Base") * 2 ^ attempt, 30))
                  end
                end)
                """)
        .verify();
  }

  @Test
  void delayKeptInAnObject() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local backoff = require(script.Parent.Backoff).new()
                  for attempt = 1, 5 do
                    if pcall(store.GetAsync, store, player.UserId) then break end
                    backoff:pause()
                  end
                end)
                """)
        .file(
            "Backoff.luau",
            """
                local Backoff = {}
                Backoff.__index = Backoff
                function Backoff.new() return setmetatable({ seconds = 1 }, Backoff) end
                function Backoff:pause()
                  task.wait(self.seconds)
                  self.seconds *= 2
                end
                return Backoff
                """)
        .verify();
  }

  @Test
  void pollsUntilAValueAppears() {
    rule.script(
            SERVICES
                + """
                while true do
                  local ok, winner = pcall(store.GetAsync, store, "Winner")
                  if ok and winner then break end
                  task.wait(10)
                end
                """)
        .verify();
  }

  @Test
  void timerThatComesBackSoonerAfterAFailure() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  while player.Parent do
                    if pcall(store.SetAsync, store, player.UserId, 1) then task.wait(20) else task.wait(5) end
                  end
                end)
                """)
        .verify();
  }

  @Test
  void triesOneKeyAfterAnother() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  for _, key in { "new", "old", "older" } do
                    if pcall(store.GetAsync, store, key) then break end
                    task.wait(1)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void functionThatSchedulesItself() {
    rule.script(
            SERVICES
                + """
                local function refresh()
                  if not pcall(store.GetAsync, store, "Notice") then warn("failed") end
                  task.delay(10, refresh)
                end
                refresh()
                """)
        .verify();
  }
}
