package dev.saveproof.rules.transform;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** Yields near a transform that do not suspend it. */
class HarmlessYieldTest {

  private final RuleTester rule = RuleTester.of(new YieldInTransform());

  @Test
  void yieldInAThreadThatTheTransformStarts() {
    rule.script(
            SERVICES
                + """
                store:UpdateAsync("k", function(old)
                  task.spawn(function() task.wait(1) end)
                  task.defer(store.SetAsync, store, "copy", old)
                  task.delay(1, function() RunService.Heartbeat:Wait() end)
                  coroutine.wrap(function() task.wait(1) end)()
                  coroutine.resume(coroutine.create(function() wait(1) end))
                  return old
                end)
                """)
        .verify();
  }

  @Test
  void yieldInAHandlerThatTheTransformFires() {
    rule.script(
            SERVICES
                + """
                local saved = Instance.new("BindableEvent")
                saved.Event:Connect(function() task.wait(1) end)
                store:UpdateAsync("k", function(old)
                  saved:Fire()
                  Players.PlayerAdded:Connect(function() task.wait(1) end)
                  return old
                end)
                """)
        .verify();
  }

  @Test
  void promiseThatIsNotAwaited() {
    rule.script(
            SERVICES
                + PROMISE
                + """
                store:UpdateAsync("k", function(old)
                  Promise.new(function(resolve) task.wait(1) resolve() end):andThen(function() task.wait(1) end)
                  return old
                end)
                """)
        .verify();
  }

  @Test
  void generatorThatYieldsOnlyToTheTransform() {
    rule.script(
            SERVICES
                + """
                local function each(list)
                  return coroutine.wrap(function()
                    for _, item in list do coroutine.yield(item) end
                  end)
                end
                store:UpdateAsync("k", function(old)
                  for item in each(old) do print(item) end
                  return old
                end)
                """)
        .verify();
  }

  @Test
  void yieldsAroundTheTransform() {
    rule.script(
            SERVICES
                + """
                local function adding(id)
                  local name = Players:GetNameFromUserIdAsync(id)
                  return function(old) return (old or "") .. name end
                end
                store:UpdateAsync(Players:GetNameFromUserIdAsync(1), adding(1))
                task.wait(1)
                """)
        .verify();
  }

  @Test
  void requireOfAModuleThatIsAlreadyLoaded() {
    rule.script(
            SERVICES
                + """
                local Defaults = require(script.Parent.Defaults)
                store:UpdateAsync("k", function() return Defaults.make() end)
                """)
        .file(
            "Defaults.luau",
            """
                local folder = game.ServerStorage:WaitForChild("Items")
                task.wait(1)
                return { make = function() return { item = folder.Name } end }
                """)
        .verify();
  }

  @Test
  void engineCallsThatReturnAtOnce() {
    rule.script(
            SERVICES
                + """
                store:UpdateAsync("k", function(old, info)
                  print(os.time(), workspace:GetServerTimeNow(), Players:GetPlayerByUserId(1))
                  game.ReplicatedStorage.Saved:FireAllClients(workspace:FindFirstChild("Map"))
                  return game.HttpService:JSONEncode(old), info:GetUserIds(), info:GetMetadata()
                end)
                """)
        .verify();
  }

  @Test
  void ownFunctionsNamedLikeYields() {
    rule.script(
            SERVICES
                + """
                local Cache = {}
                function Cache:GetAsync() return 1 end
                function Cache:Wait() return 2 end
                function Cache:await() return 3 end
                local function wait(n) return n end
                store:UpdateAsync("k", function() return Cache:GetAsync() + Cache:Wait() + Cache:await() + wait(4) end)
                """)
        .verify();
  }

  @Test
  void transformOfAMemoryStore() {
    rule.script(
            """
                local map = game:GetService("MemoryStoreService"):GetSortedMap("M")
                map:UpdateAsync("k", function(old) task.wait() return old end, 60)
                """)
        .verify();
  }

  @Test
  void helperSharedWithAYieldingCaller() {
    rule.script(
            SERVICES
                + """
                local function map(list, change)
                  for index, item in list do list[index] = change(item) end
                  return list
                end
                map({ 1 }, function(id) return Players:GetNameFromUserIdAsync(id) end)
                store:UpdateAsync("k", function(old) return map(old, tostring) end)
                """)
        .verify();
  }

  @Test
  void yieldSwitchedOffByAnArgument() {
    rule.script(
            SERVICES
                + """
                local function snapshot(patient)
                  if patient then task.wait(1) end
                  return {}
                end
                snapshot(true)
                store:UpdateAsync("k", function() return snapshot(false) end)
                """)
        .verify();
  }

  @Test
  void twoObjectsOfOneClassWithDifferentCallbacks() {
    rule.script(
            SERVICES
                + """
                local Step = {}
                Step.__index = Step
                function Step.new(action) return setmetatable({ action = action }, Step) end
                function Step:run(value) return self.action(value) end
                local pause = Step.new(function() task.wait(1) end)
                local add = Step.new(function(n) return n + 1 end)
                pause:run()
                store:UpdateAsync("k", function(old) return add:run(old) end)
                """)
        .verify();
  }

  @Test
  void overrideThatDoesNotYield() {
    rule.script(
            SERVICES
                + """
                local Base = {}
                Base.__index = Base
                function Base:snapshot() task.wait() end
                local Child = setmetatable({}, Base)
                Child.__index = Child
                function Child:snapshot() return 1 end
                local child = setmetatable({}, Child)
                store:UpdateAsync("k", function() return child:snapshot() end)
                """)
        .verify();
  }

  @Test
  void optionThatTheTransformLeavesOut() {
    rule.script(
            SERVICES
                + """
                local function apply(data, options)
                  if options.isSlow then task.wait() end
                  return data
                end
                apply({}, { isSlow = true })
                store:UpdateAsync("k", function(old) return apply(old, {}) end)
                """)
        .verify();
  }
}
