package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.JOIN;
import static dev.saveproof.rules.Snippets.LEAVE;
import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SAVE;
import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.SESSIONS;
import static dev.saveproof.rules.Snippets.mark;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class MissingAutosaveTest {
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
}
