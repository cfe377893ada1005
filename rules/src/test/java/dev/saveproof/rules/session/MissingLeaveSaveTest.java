package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.JOIN;
import static dev.saveproof.rules.Snippets.SAVE;
import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.mark;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class MissingLeaveSaveTest {
  private final RuleTester rule = RuleTester.of(new MissingLeaveSave());

  @Test
  void timerForEachPlayer() {
    rule.script(
            SERVICES
                + mark(SAVE, "SetAsync", "expect: missing-leave-save")
                + JOIN
                + """
                workspace.Mine.Touched:Connect(function(hit)
                  sessions[Players:GetPlayerFromCharacter(hit.Parent)].coins += 1
                end)
                Players.PlayerAdded:Connect(function(player)
                  while task.wait(60) and player.Parent do save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void writeAfterTheLoopThatLastsForTheStay() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                Players.PlayerAdded:Connect(function(player)
                  while player:IsDescendantOf(Players) do
                    sessions[player].coins += 1
                    save(player)
                    task.wait(5)
                  end
                  save(player)
                end)
                """)
        .verify();
  }

  @Test
  void leaveHandlerWritesOnlyTheLeaderboard() {
    rule.script(
            SERVICES
                + mark(SAVE, "SetAsync", "expect: missing-leave-save")
                + JOIN
                + """
                local board = game:GetService("DataStoreService"):GetOrderedDataStore("Best")
                Players.PlayerRemoving:Connect(function(player)
                  board:SetAsync(player.UserId, sessions[player].coins)
                  sessions[player] = nil
                end)
                while task.wait(60) do
                  for player, data in sessions do
                    data.coins += 1
                    save(player)
                  end
                end
                """)
        .verify();
  }

  @Test
  void leaveSaveOnlyInStudio() {
    rule.script(
            SERVICES
                + mark(SAVE, "SetAsync", "expect: missing-leave-save")
                + JOIN
                + """
                if RunService:IsStudio() then Players.PlayerRemoving:Connect(save) end
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) sessions[player].coins += 1 end)
                game:BindToClose(function()
                  for player in sessions do save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void leaveHandlerQueuesForAWorker() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                local queue = {}
                local function enqueue(player) table.insert(queue, player) end
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) sessions[player].coins += 1 end)
                Players.PlayerRemoving:Connect(enqueue)
                while task.wait(1) do
                  local player = table.remove(queue, 1)
                  if player then save(player) end
                end
                """)
        .verify();
  }

  @Test
  void leaveHandlerFlagsTheSessionForTheTimer() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                game.ReplicatedStorage.Click.OnServerEvent:Connect(function(player) sessions[player].coins += 1 end)
                Players.PlayerRemoving:Connect(function(player) sessions[player].hasLeft = true end)
                while task.wait(5) do
                  for player, data in sessions do
                    save(player)
                    if data.hasLeft then sessions[player] = nil end
                  end
                end
                """)
        .verify();
  }

  @Test
  void writtenAtEachChange() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                game.ReplicatedStorage.Pick.OnServerEvent:Connect(function(player)
                  sessions[player].coins += 1
                  save(player)
                end)
                game:BindToClose(function()
                  for player in sessions do save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void nothingChangesIt() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                while task.wait(60) do
                  for player in sessions do save(player) end
                end
                """)
        .verify();
  }

  @Test
  void leaveSaveThroughABindable() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                local left = Instance.new("BindableEvent")
                left.Event:Connect(save)
                Players.PlayerRemoving:Connect(function(player) left:Fire(player) end)
                while task.wait(60) do
                  for player, data in sessions do
                    data.coins += 1
                    save(player)
                  end
                end
                """)
        .verify();
  }

  @Test
  void leaveHandlerBoundAfterTheEndlessLoop() {
    rule.script(
            SERVICES
                + mark(SAVE, "SetAsync", "expect: missing-leave-save")
                + JOIN
                + """
                while true do
                  task.wait(60)
                  for player, data in sessions do
                    data.coins += 1
                    save(player)
                  end
                end
                Players.PlayerRemoving:Connect(save)
                """)
        .verify();
  }

  @Test
  void stateDroppedBeforeTheSave() {
    rule.script(
            SERVICES
                + mark(SAVE, "SetAsync", "expect: missing-leave-save")
                + JOIN
                + """
                Players.PlayerRemoving:Connect(function(p) sessions[p] = nil save(p) end)
                while task.wait(60) do for p, d in sessions do d.coins += 1 save(p) end end
                """)
        .verify();
  }

  @Test
  void writeAfterALoopThatBreaksOnLeave() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                Players.PlayerAdded:Connect(function(p)
                  while true do
                    task.wait(1)
                    if not p.Parent then break end
                    sessions[p].coins += 1
                    if os.time() % 60 == 0 then save(p) end
                  end
                  save(p)
                end)
                """)
        .verify();
  }

  @Test
  void saveAmongThePlayersCleanups() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                local Trove = require(game.ReplicatedStorage.Packages.Trove)
                Players.PlayerAdded:Connect(function(p) local t = Trove.new() t:AttachToInstance(p) t:Add(function() save(p) end) end)
                while task.wait(60) do for p, d in sessions do d.coins += 1 save(p) end end
                """)
        .verify();
  }

  @Test
  void timerThatSweepsUpLeavers() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                while task.wait(5) do for p, d in sessions do d.coins += 1 if not p.Parent then save(p) sessions[p] = nil end end end
                """)
        .verify();
  }

  @Test
  void attributeWrittenOnlyAtShutdown() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(p) p:SetAttribute("Wins", store:GetAsync(p.UserId) or 0) end)
                workspace.Goal.Touched:Connect(function(h) local p = Players:GetPlayerFromCharacter(h.Parent) p:SetAttribute("Wins", p:GetAttribute("Wins") + 1) end)
                game:BindToClose(function() for _, p in Players:GetPlayers() do store:SetAsync(p.UserId, p:GetAttribute("Wins")) end end) -- expect: missing-leave-save
                """)
        .verify();
  }

  @Test
  void writeAfterWaitingForTheParentToChange() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                game.ReplicatedStorage.Act.OnServerEvent:Connect(function(player, id) sessions[player].coins += 1 end)
                Players.PlayerAdded:Connect(function(player)
                  player:GetPropertyChangedSignal("Parent"):Wait()
                  save(player)
                end)
                while task.wait(60) do for player in sessions do save(player) end end
                """)
        .verify();
  }
}
