package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.JOIN;
import static dev.saveproof.rules.Snippets.LEAVE;
import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SAVE;
import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.SESSIONS;
import static dev.saveproof.rules.Snippets.STATS;
import static dev.saveproof.rules.Snippets.mark;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class MissingAutosaveTest {
  private static final String PASSES_AND_ADMINS =
      """
                game:GetService("MarketplaceService").PromptGamePassPurchaseFinished:Connect(function(player)
                  sessions[player].isVip = true
                  save(player)
                end)
                game.ReplicatedStorage.Grant.OnServerEvent:Connect(function(sender, player)
                  if sender.UserId ~= 1234 then return end
                  sessions[player].coins += 100
                  save(player)
                end)
                """;

  private final RuleTester rule = RuleTester.of(new MissingAutosave());

  @Test
  void autosaveThatNothingStarts() {
    rule.script(
            SERVICES
                + mark(SAVE, "SetAsync", "expect: missing-autosave")
                + JOIN
                + LEAVE
                + """
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) sessions[player].coins += 1 end)
                local function autosave()
                  while task.wait(60) do
                    for player in sessions do save(player) end
                  end
                end
                """)
        .verify();
  }

  @Test
  void exportedAutosaveThatNothingStarts() {
    rule.script(
            """
                local Data = require(script.Parent.Data)
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) Data.add(player, 1) end)
                """)
        .file(
            "Data.luau",
            SERVICES
                + mark(SAVE, "SetAsync", "expect: missing-autosave")
                + JOIN
                + LEAVE
                + """
                local Data = {}
                function Data.add(player, amount) sessions[player].coins += amount end
                function Data.autosave()
                  while task.wait(60) do
                    for player in sessions do save(player) end
                  end
                end
                return Data
                """)
        .verify();
  }

  @Test
  void oneDelayedWriteIsNoTimer() {
    rule.script(
            SERVICES
                + mark(SAVE, "SetAsync", "expect: missing-autosave")
                + JOIN
                + LEAVE
                + """
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) sessions[player].coins += 1 end)
                Players.PlayerAdded:Connect(function(player) task.delay(60, save, player) end)
                """)
        .verify();
  }

  @Test
  void purchasesDoNotSaveTheRestOfPlay() {
    rule.script(
            SERVICES
                + mark(SAVE, "SetAsync", "expect: missing-autosave")
                + JOIN
                + LEAVE
                + """
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) sessions[player].coins += 1 end)
                game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
                  local player = Players:GetPlayerByUserId(receipt.PlayerId)
                  sessions[player].coins += 100
                  save(player)
                end
                """)
        .verify();
  }

  @Test
  void onlyPurchasesChangeIt() {
    rule.script(
            SESSIONS
                + """
                local function grant(player) sessions[player].coins += 100 end
                game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
                  local player = Players:GetPlayerByUserId(receipt.PlayerId)
                  grant(player)
                  save(player)
                end
                """)
        .verify();
  }

  @Test
  void onlyTheJoinChangesIt() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  player:SetAttribute("Visits", (store:GetAsync(player.UserId) or 0) + 1)
                end)
                Players.PlayerRemoving:Connect(function(player)
                  store:SetAsync(player.UserId, player:GetAttribute("Visits"))
                end)
                """)
        .verify();
  }

  @Test
  void writtenAfterEachRound() {
    rule.script(
            SESSIONS
                + """
                while true do
                  workspace.RoundEnded.Event:Wait()
                  for player, data in sessions do
                    data.coins += 1
                    save(player)
                  end
                end
                """)
        .verify();
  }

  @Test
  void workerThatOnlyLeavingFeeds() {
    rule.script(
            SERVICES
                + mark(SAVE, "SetAsync", "expect: missing-autosave")
                + JOIN
                + """
                local queue = {}
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) sessions[player].coins += 1 end)
                Players.PlayerRemoving:Connect(function(player) table.insert(queue, player) end)
                while task.wait(1) do
                  local player = table.remove(queue, 1)
                  if player then save(player) end
                end
                """)
        .verify();
  }

  @Test
  void workerThatATimerFeeds() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                local queue = {}
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) sessions[player].coins += 1 end)
                Players.PlayerRemoving:Connect(function(player) table.insert(queue, player) end)
                task.spawn(function()
                  while task.wait(120) do
                    for player in sessions do table.insert(queue, player) end
                  end
                end)
                while task.wait(1) do
                  local player = table.remove(queue, 1)
                  if player then save(player) end
                end
                """)
        .verify();
  }

  @Test
  void timerThatFiresABindable() {
    rule.script(
            SESSIONS
                + """
                local due = Instance.new("BindableEvent")
                due.Event:Connect(save)
                while task.wait(60) do
                  for player, data in sessions do
                    data.coins += 1
                    due:Fire(player)
                  end
                end
                """)
        .verify();
  }

  @Test
  void promiseChain() {
    rule.script(
            SESSIONS
                + PROMISE
                + """
                local function later(player)
                  return Promise.delay(90):andThen(function()
                    sessions[player].coins += 1
                    save(player)
                    return later(player)
                  end)
                end
                Players.PlayerAdded:Connect(later)
                """)
        .verify();
  }

  @Test
  void autosaveSwitchedOffByAConstant() {
    rule.script(
            SERVICES
                + mark(SAVE, "SetAsync", "expect: missing-autosave")
                + JOIN
                + LEAVE
                + """
                local AUTOSAVE = false
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) sessions[player].coins += 1 end)
                if AUTOSAVE then
                  while task.wait(60) do
                    for player in sessions do save(player) end
                  end
                end
                """)
        .verify();
  }

  @Test
  void countedLoopAsATimer() {
    rule.script(
            SESSIONS
                + """
                workspace.M.MouseClick:Connect(function(p) sessions[p].coins += 1 end)
                for i = 1, 100000 do task.wait(60) for p in sessions do save(p) end end
                """)
        .verify();
  }

  @Test
  void valueThatTheJoinHandlersLoopChanges() {
    rule.script(
            mark(STATS, "SetAsync", "expect: missing-autosave")
                + """
                Players.PlayerAdded:Connect(function(p) local c = addStats(p) c.Value = store:GetAsync(p.UserId) or 0
                 while task.wait(1) do c.Value += 1 end end)
                Players.PlayerRemoving:Connect(save)
                """)
        .verify();
  }

  @Test
  void timerOnlyInStudio() {
    rule.script(
            SERVICES
                + mark(SAVE, "SetAsync", "expect: missing-autosave")
                + JOIN
                + LEAVE
                + """
                workspace.M.MouseClick:Connect(function(p) sessions[p].coins += 1 end)
                task.spawn(function() while RunService:IsStudio() do task.wait(60) for p in sessions do save(p) end end end)
                """)
        .verify();
  }

  @Test
  void timerFromAMissingPackage() {
    rule.script(
            SESSIONS
                + """
                local Timer = require(game.ReplicatedStorage.Packages.Timer)
                workspace.M.MouseClick:Connect(function(p) sessions[p].coins += 1 end)
                Timer.Simple(60, function() for p in sessions do save(p) end end)
                """)
        .verify();
  }

  @Test
  void retryOfTheFirstWriteIsNoTimer() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(p)
                  local d = store:GetAsync(p.UserId)
                  if not d then d = {coins=0}
                    repeat local ok = pcall(store.SetAsync, store, p.UserId, d) task.wait(1) until ok
                  end
                  sessions[p] = d
                end)
                workspace.M.MouseClick:Connect(function(p) sessions[p].coins += 1 end)
                Players.PlayerRemoving:Connect(function(p) store:SetAsync(p.UserId, sessions[p]) end) -- expect: missing-autosave
                """)
        .verify();
  }

  @Test
  void timerBehindALoopThatNeverEnds() {
    rule.script(
            SERVICES
                + Snippets.mark(SAVE, "SetAsync", "expect: missing-autosave")
                + JOIN
                + """
                Players.PlayerRemoving:Connect(save)
                while true do
                  task.wait(1)
                  for _, data in sessions do data.coins += 1 end
                end
                while task.wait(60) do
                  for player in sessions do save(player) end
                end
                """)
        .verify();
  }

  @Test
  void savesForPassesAndAdminsLeaveTheRestOfPlayUnsaved() {
    rule.script(
            mark(SESSIONS, "SetAsync", "expect: missing-autosave")
                + PASSES_AND_ADMINS
                + """
                game.ReplicatedStorage.Act.OnServerEvent:Connect(function(player, id) sessions[player].coins += 1 end)
                """)
        .verify();
  }

  @Test
  void onlyPassesAndAdminsChangeIt() {
    rule.script(SESSIONS + PASSES_AND_ADMINS).verify();
  }
}
