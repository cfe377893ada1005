package dev.saveproof.rules.request;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** What does and does not catch a request's error. */
class UnprotectedCallTest {

  private final RuleTester rule = RuleTester.of(new UnprotectedCall());

  @Test
  void everyKindOfEntry() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Once(function() store:GetAsync("k") end) -- expect: unprotected-call
                task.defer(function() store:GetAsync("k") end) -- expect: unprotected-call
                task.delay(5, function() store:GetAsync("k") end) -- expect: unprotected-call
                spawn(function() store:GetAsync("k") end) -- expect: unprotected-call
                delay(5, function() store:GetAsync("k") end) -- expect: unprotected-call
                coroutine.wrap(function() store:GetAsync("k") end)() -- expect: unprotected-call
                game:BindToClose(function() store:GetAsync("k") end) -- expect: unprotected-call
                game:GetService("MarketplaceService").ProcessReceipt = function() store:GetAsync("k") end -- expect: unprotected-call
                game.ReplicatedStorage.Ask.OnServerInvoke = function() return store:GetAsync("k") end -- expect: unprotected-call
                """)
        .verify();
  }

  @Test
  void requestEvaluatedBeforePcall() {
    rule.script(
            SERVICES
                + """
                pcall(store:GetAsync("k")) -- expect: unprotected-call
                pcall(print, store:GetAsync("k")) -- expect: unprotected-call
                """)
        .verify();
  }

  @Test
  void threadStartedInsidePcall() {
    rule.script(
            SERVICES
                + """
                pcall(function()
                  task.spawn(function() store:GetAsync("k") end) -- expect: unprotected-call
                  task.delay(1, store.SetAsync, store, "k", 1) -- expect: unprotected-call
                end)
                """)
        .verify();
  }

  @Test
  void pcallPassedToSpawn() {
    rule.script(
            SERVICES
                + """
                task.spawn(pcall, function() store:GetAsync("k") end)
                task.defer(pcall, store.SetAsync, store, "k", 1)
                """)
        .verify();
  }

  @Test
  void oneUnprotectedCallerAmongMany() {
    rule.script(
            SERVICES
                + """
                local function read() return store:GetAsync("k") end -- expect: unprotected-call
                pcall(read)
                Players.PlayerAdded:Connect(function() read() end)
                Players.PlayerRemoving:Connect(function() print(read()) end)
                """)
        .verify();
  }

  @Test
  void lastAttemptOutsidePcall() {
    rule.script(
            SERVICES
                + """
                local function retry(action)
                  for _ = 1, 2 do
                    local ok, result = pcall(action)
                    if ok then return result end
                  end
                  return action()
                end
                retry(function() return store:GetAsync("k") end) -- expect: unprotected-call
                """)
        .verify();
  }

  @Test
  void onlyOneOfTwoCallbacksProtected() {
    rule.script(
            SERVICES
                + """
                local function try(action, after)
                  pcall(action)
                  after()
                end
                try(function()
                  store:GetAsync("k")
                end, function()
                  store:SetAsync("k", 1) -- expect: unprotected-call
                end)
                """)
        .verify();
  }

  @Test
  void sharedHelperJudgedPerCallSite() {
    rule.script(
            SERVICES
                + """
                local function timed(action) return action() end
                timed(function() print("ready") end)
                pcall(timed, function() return store:GetAsync("k") end)
                """)
        .verify();
  }

  @Test
  void exportedFunctionWithNoCaller() {
    rule.file(
            "Bans.luau",
            SERVICES
                + """
                local Bans = {}
                function Bans.check(id) return store:GetAsync(id) end -- expect: unprotected-call
                return Bans
                """)
        .verify();
  }

  @Test
  void exportedFunctionWhoseCallersAllProtectIt() {
    rule.script(
            """
                local Bans = require(script.Parent.Bans)
                pcall(Bans.check, 1)
                pcall(function() return Bans.check(2) end)
                """)
        .file(
            "Bans.luau",
            SERVICES
                + """
                local Bans = {}
                function Bans.check(id) return store:GetAsync(id) end
                return Bans
                """)
        .verify();
  }

  @Test
  void localFunctionsThatNothingUses() {
    rule.script(
            SERVICES
                + """
                local function wipe(id) store:RemoveAsync(id) end
                local function wipeAll() wipe(1) wipeAll() end
                """)
        .verify();
  }

  @Test
  void pcallAndXpcallHoweverSpelled() {
    rule.script(
            SERVICES
                + """
                local try = pcall
                try(function() store:GetAsync("k") end)
                xpcall(function() store:GetAsync("k") end, warn)
                xpcall(store.GetAsync, warn, store, "k")
                ypcall(function() store:GetAsync("k") end)
                print(select(2, pcall(store.GetAsync, store, "k")))
                """)
        .verify();
  }

  @Test
  void protectedThroughManyHelpers() {
    rule.script(
            SERVICES
                + """
                local function a(key) return store:GetAsync(key) end
                local function b(key) return a(key) end
                local function c(key) return b(key) end
                local function attempt(...) return pcall(...) end
                local function quietly(action, ...) return attempt(action, ...) end
                quietly(c, "k")
                """)
        .verify();
  }

  @Test
  void decoratorThatAddsPcall() {
    rule.script(
            SERVICES
                + """
                local function guarded(action)
                  return function(...) return pcall(action, ...) end
                end
                Players.PlayerAdded:Connect(guarded(function(player) store:GetAsync(player.UserId) end))
                """)
        .verify();
  }

  @Test
  void queueWhoseWorkerProtectsEachJob() {
    rule.script(
            SERVICES
                + """
                local jobs = {}
                Players.PlayerRemoving:Connect(function(player)
                  table.insert(jobs, { run = function() store:SetAsync(player.UserId, 1) end })
                end)
                while task.wait(1) do
                  local job = table.remove(jobs, 1)
                  if job then pcall(job.run) end
                end
                """)
        .verify();
  }

  @Test
  void commandTableDispatchedBare() {
    rule.script(
            SERVICES
                + """
                local commands = { wipe = function(id) store:RemoveAsync(id) end } -- expect: unprotected-call
                game.ReplicatedStorage.Admin.OnServerEvent:Connect(function(_, name, id)
                  commands[name](id)
                end)
                """)
        .verify();
  }

  @Test
  void promiseExecutorsAndHandlers() {
    rule.script(
            SERVICES
                + PROMISE
                + """
                Promise.new(function(resolve) resolve(store:GetAsync("k")) end)
                  :andThen(function() store:SetAsync("k", 1) end)
                  :catch(function() store:SetAsync("failed", 1) end)
                  :finally(function() store:RemoveAsync("lock") end)
                Promise.try(store.GetAsync, store, "k")
                Promise.defer(function(resolve) resolve(store:GetAsync("k")) end)
                Promise.promisify(function() return store:GetAsync("k") end)()
                Promise.retry(function() return Promise.resolve(store:GetAsync("k")) end, 3)
                Promise.delay(1):andThenCall(store.GetAsync, store, "k")
                """)
        .verify();
  }

  @Test
  void requestOutsideThePromiseExecutor() {
    rule.script(
            SERVICES
                + PROMISE
                + """
                Promise.resolve(store:GetAsync("k")) -- expect: unprotected-call
                Promise.new(function(resolve)
                  task.spawn(function() resolve(store:GetAsync("k")) end) -- expect: unprotected-call
                end)
                """)
        .verify();
  }

  @Test
  void bindableEventHandlerFiredUnderPcall() {
    rule.script(
            SERVICES
                + """
                local event = Instance.new("BindableEvent")
                event.Event:Connect(function() store:SetAsync("k", 1) end) -- expect: unprotected-call
                pcall(function() event:Fire() end)
                """)
        .verify();
  }

  @Test
  void callbackHandedToAMissingModule() {
    rule.script(
            SERVICES
                + """
                local Retry = require(game.ReplicatedStorage.Packages.Retry)
                Retry(function() return store:GetAsync("k") end) -- undecided: unprotected-call
                """)
        .verify();
  }

  @Test
  void functionThatIsReplacedByAGuardedOne() {
    rule.script(
            SERVICES
                + """
                local function load(key) return store:GetAsync(key) end
                local function guarded(action)
                  return function(...) return pcall(action, ...) end
                end
                load = guarded(load)
                Players.PlayerAdded:Connect(function(player) print(load(player.UserId)) end)
                """)
        .verify();
  }

  @Test
  void callableTableUnderPcall() {
    rule.script(
            SERVICES
                + """
                local reader = setmetatable({}, { __call = function(_, key) return store:GetAsync(key) end })
                print(pcall(reader, "k"))
                """)
        .verify();
  }
}
