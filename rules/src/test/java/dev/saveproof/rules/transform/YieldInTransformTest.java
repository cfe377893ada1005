package dev.saveproof.rules.transform;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** Yields that a transform makes, itself or through a call. */
class YieldInTransformTest {

  private final RuleTester rule = RuleTester.of(new YieldInTransform());

  @Test
  void waitsOfEverySpelling() {
    rule.script(
            SERVICES
                + """
                local sleep = task.wait
                store:UpdateAsync("k", function() task.wait() return 1 end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() wait(1) return 1 end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() sleep(1) return 1 end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() coroutine.yield() return 1 end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() task.synchronize() return 1 end) -- expect: yield-in-transform
                """)
        .verify();
  }

  @Test
  void requestsAndOtherWebCalls() {
    rule.script(
            SERVICES
                + """
                local map = game:GetService("MemoryStoreService"):GetHashMap("M")
                local http = game:GetService("HttpService")
                store:UpdateAsync("k", function() return store:GetAsync("old") end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() return map:GetAsync("k") end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() return http:GetAsync("https://example.com") end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() return Players:GetNameFromUserIdAsync(1) end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() game:GetService("MessagingService"):PublishAsync("t", 1) end) -- expect: yield-in-transform
                """)
        .verify();
  }

  @Test
  void engineMembersWithoutAsyncInTheName() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync("k", function() return player:GetRankInGroup(1) end) -- expect: yield-in-transform
                  store:UpdateAsync("k", function() player:LoadCharacter() end) -- expect: yield-in-transform
                  store:UpdateAsync("k", function() game.BadgeService:AwardBadge(1, 2) end) -- expect: yield-in-transform
                  store:UpdateAsync("k", function() return game.MarketplaceService:GetProductInfo(1) end) -- expect: yield-in-transform
                  store:UpdateAsync("k", function() return game.ServerStorage.Ask:Invoke(player) end) -- expect: yield-in-transform
                  store:UpdateAsync("k", function() return game.ReplicatedStorage.Ask:InvokeClient(player) end) -- expect: yield-in-transform
                end)
                """)
        .verify();
  }

  @Test
  void waitingOnSignals() {
    rule.script(
            SERVICES
                + """
                local ready = Instance.new("BindableEvent")
                store:UpdateAsync("k", function() RunService.Heartbeat:Wait() end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() ready.Event:wait() end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() workspace:GetAttributeChangedSignal("A"):Wait() end) -- expect: yield-in-transform
                """)
        .verify();
  }

  @Test
  void awaitingPromises() {
    rule.script(
            SERVICES
                + PROMISE
                + """
                store:UpdateAsync("k", function() Promise.delay(1):await() end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() return Promise.delay(1):expect() end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() Promise.delay(1):andThen(print):awaitStatus() end) -- expect: yield-in-transform
                """)
        .verify();
  }

  @Test
  void pcallDoesNotHideAYield() {
    rule.script(
            SERVICES
                + """
                store:UpdateAsync("k", function() pcall(task.wait, 1) end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() pcall(store.GetAsync, store, "old") end) -- expect: yield-in-transform
                store:UpdateAsync("k", function() xpcall(function() task.wait() end, warn) end) -- expect: yield-in-transform
                """)
        .verify();
  }

  @Test
  void yieldOnARareBranch() {
    rule.script(
            SERVICES
                + """
                store:UpdateAsync("k", function(old) -- expect: yield-in-transform
                  if old and old.lock then
                    repeat task.wait(1) until os.time() > old.lock
                  end
                  return old
                end)
                """)
        .verify();
  }

  @Test
  void yieldSeveralModulesAway() {
    rule.script(
            SERVICES
                + """
                local Schema = require(script.Parent.Schema)
                store:UpdateAsync("k", function(old) return Schema:upgrade(old) end) -- expect: yield-in-transform
                """)
        .file(
            "Schema.luau",
            """
                local Names = require("./Names")
                local Schema = {}
                function Schema:upgrade(data) return self:addName(data) end
                function Schema:addName(data) data.name = Names.of(data.id) return data end
                return Schema
                """)
        .file(
            "Names.luau",
            """
                return { of = function(id) return game.Players:GetNameFromUserIdAsync(id) end }
                """)
        .verify();
  }

  @Test
  void requireOfAModuleThatYields() {
    rule.script(
            SERVICES
                + """
                store:UpdateAsync("k", function() return require(script.Parent.Defaults) end) -- expect: yield-in-transform
                """)
        .file(
            "Defaults.luau",
            """
                task.wait(1)
                return {}
                """)
        .verify();
  }

  @Test
  void onlyTheCallerThatPassesAYieldingCallback() {
    rule.script(
            SERVICES
                + """
                local function update(key, change)
                  return store:UpdateAsync(key, function(old) return change(old or 0) end) -- expect: yield-in-transform
                end
                update("a", function(n) return n + 1 end)
                update("b", function(n) task.wait() return n end)
                """)
        .verify();
  }

  @Test
  void hookRegisteredInAList() {
    rule.script(
            SERVICES
                + """
                local hooks = {}
                local function beforeSave(hook) table.insert(hooks, hook) end
                beforeSave(function(data) data.name = Players:GetNameFromUserIdAsync(1) end)
                store:UpdateAsync("k", function(data) -- expect: yield-in-transform
                  for _, hook in hooks do hook(data) end
                  return data
                end)
                """)
        .verify();
  }

  @Test
  void yieldInsideAnIterator() {
    rule.script(
            SERVICES
                + """
                local function slowly(list)
                  local index = 0
                  return function() task.wait() index += 1 return list[index] end
                end
                store:UpdateAsync("k", function(old) -- expect: yield-in-transform
                  for item in slowly(old) do print(item) end
                  return old
                end)
                """)
        .verify();
  }

  @Test
  void transformForwardedAsVarargs() {
    rule.script(
            SERVICES
                + """
                local function request(method, ...) return pcall(store[method], store, ...) end -- expect: yield-in-transform
                request("UpdateAsync", "k", function(old) task.wait() return old end)
                """)
        .verify();
  }

  @Test
  void callIntoAMissingModule() {
    rule.script(
            SERVICES
                + """
                local Sift = require(game.ReplicatedStorage.Packages.Sift)
                store:UpdateAsync("k", function(old) return Sift.Dictionary.merge(old, { a = 1 }) end) -- undecided: yield-in-transform
                """)
        .verify();
  }

  @Test
  void waitInAnIndexFunction() {
    rule.script(
            SERVICES
                + """
                local names = setmetatable({}, { __index = function(_, id) return Players:GetNameFromUserIdAsync(id) end })
                store:UpdateAsync("k", function() return names[1] end) -- expect: yield-in-transform
                """)
        .verify();
  }
}
