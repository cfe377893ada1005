package dev.saveproof.rules.shutdown;

import static dev.saveproof.rules.Snippets.JOIN;
import static dev.saveproof.rules.Snippets.SAVE;
import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.SESSIONS;
import static dev.saveproof.rules.Snippets.mark;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** Which saves need a callback, and what the callback has to do for them. */
class MissingBindToCloseTest {
  private static final String REPORTED_SESSIONS =
      mark(SESSIONS, "store.SetAsync", "expect: missing-bind-to-close");
  private static final String REPORTED_SAVE =
      mark(SAVE, "store.SetAsync", "expect: missing-bind-to-close");

  private final RuleTester rule = RuleTester.of(new MissingBindToClose());

  @Test
  void savedOnLeaveOnly() {
    rule.script(REPORTED_SESSIONS).verify();
  }

  @Test
  void savedOnATimerOnly() {
    rule.script(
            SERVICES
                + REPORTED_SAVE
                + JOIN
                + """
                while task.wait(60) do
                  for player in sessions do save(player) end
                end
                """)
        .verify();
  }

  @Test
  void savesAfterWaitingForTheLeave() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local data = store:GetAsync(player.UserId) or {}
                  player.AncestryChanged:Wait()
                  store:SetAsync(player.UserId, data) -- expect: missing-bind-to-close
                end)
                """)
        .verify();
  }

  @Test
  void savedOnEveryChangeOnly() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                game.ReplicatedStorage.Buy.OnServerEvent:Connect(function(player)
                  sessions[player].coins -= 1
                  save(player)
                end)
                """)
        .verify();
  }

  @Test
  void leaderboardWrittenOnLeave() {
    rule.script(
            SERVICES
                + """
                Players.PlayerRemoving:Connect(function(player)
                  pcall(store.SetAsync, store, player.UserId, player.leaderstats.Kills.Value)
                end)
                """)
        .verify();
  }

  @Test
  void banReadOnJoinAndWrittenOnLeave() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, banned = pcall(store.GetAsync, store, player.UserId)
                  if ok and banned then player:Kick() end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if player:GetAttribute("Cheated") then pcall(store.SetAsync, store, player.UserId, true) end
                end)
                """)
        .verify();
  }

  @Test
  void callbackSaves() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  if RunService:IsStudio() then return end
                  for _, player in Players:GetPlayers() do save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void callbackWaitsAFixedTime() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function() wait(RunService:IsStudio() and 0 or 5) end)
                """)
        .verify();
  }

  @Test
  void callbackWaitsForLeaveSavesInFlight() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                local inFlight = 0
                Players.PlayerRemoving:Connect(function(player)
                  inFlight += 1
                  save(player)
                  inFlight -= 1
                end)
                game:BindToClose(function() while inFlight > 0 do task.wait() end end)
                """)
        .verify();
  }

  @Test
  void flushThroughRegisteredHooks() {
    rule.script(
            SESSIONS
                + """
                require(script.Parent.Closing).add("saves", function()
                  for player in sessions do save(player) end
                end)
                """)
        .file(
            "Closing.luau",
            """
                local hooks = {}
                game:BindToClose(function() for _, hook in hooks do pcall(hook) end end)
                return { add = function(name, hook) hooks[name] = hook end }
                """)
        .verify();
  }

  @Test
  void callbackThatStartsTheSavesIsAnotherRule() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in sessions do task.spawn(save, player) end
                end)
                """)
        .verify();
  }

  @Test
  void callbackThatOnlyKicks() {
    rule.script(
            REPORTED_SESSIONS
                + """
                game:BindToClose(function()
                  for _, player in Players:GetPlayers() do player:Kick("Updating") end
                end)
                """)
        .verify();
  }

  @Test
  void callbackThatWaitsInStudioOnly() {
    rule.script(
            REPORTED_SESSIONS
                + """
                game:BindToClose(function()
                  if RunService:IsStudio() then task.wait(3) end
                end)
                """)
        .verify();
  }

  @Test
  void waitOfOneFrame() {
    rule.script(
            REPORTED_SESSIONS
                + """
                game:BindToClose(function() RunService.Heartbeat:Wait() end)
                """)
        .verify();
  }

  @Test
  void waitWithNoLeaveSaveToWaitFor() {
    rule.script(
            SERVICES
                + REPORTED_SAVE
                + JOIN
                + """
                game:BindToClose(function() task.wait(5) end)
                while task.wait(60) do
                  for player in sessions do save(player) end
                end
                """)
        .verify();
  }

  @Test
  void leaveHandlerBoundDirectly() {
    rule.script(
            REPORTED_SESSIONS
                + """
                game:BindToClose(save)
                """)
        .verify();
  }

  @Test
  void closingFlagStopsTheOnlySave() {
    rule.script(
            SERVICES
                + REPORTED_SAVE
                + JOIN
                + """
                local closing = false
                local function saveUnlessClosing(player) if not closing then save(player) end end
                Players.PlayerRemoving:Connect(saveUnlessClosing)
                game:BindToClose(function()
                  closing = true
                  for player in sessions do saveUnlessClosing(player) end
                end)
                """)
        .verify();
  }

  @Test
  void callbackClearsTheSessionsFirst() {
    rule.script(
            REPORTED_SESSIONS
                + """
                game:BindToClose(function()
                  table.clear(sessions)
                  for player in sessions do save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void onlyTheSecondOfTwoSavesIsLeftOut() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in sessions do save(player) end
                end)
                """)
        .file(
            "Pets.server.luau",
            """
                local store = game:GetService("DataStoreService"):GetDataStore("Pets")
                local pets = {}
                game.Players.PlayerAdded:Connect(function(player) pets[player] = store:GetAsync(player.UserId) or {} end)
                game.Players.PlayerRemoving:Connect(function(player) store:SetAsync(player.UserId, pets[player]) end) -- expect: missing-bind-to-close
                """)
        .verify();
  }

  @Test
  void leaveThatOnlyWritesBackWhatItReads() {
    rule.script(
            SERVICES
                + """
                local function passesOf(player) return store:GetAsync(player.UserId) or {} end
                Players.PlayerAdded:Connect(function(player) player:SetAttribute("Passes", #passesOf(player)) end)
                Players.PlayerRemoving:Connect(function(player) store:SetAsync(player.UserId, passesOf(player)) end)
                """)
        .verify();
  }

  @Test
  void leaveThatMergesTheVisitIntoWhatItReads() {
    rule.script(
            SERVICES
                + """
                local function recordOf(player) return store:GetAsync(player.UserId) or {} end
                Players.PlayerAdded:Connect(function(player) player:SetAttribute("Wins", recordOf(player).wins) end)
                Players.PlayerRemoving:Connect(function(player)
                  local record = recordOf(player)
                  record.wins = player:GetAttribute("Wins")
                  store:SetAsync(player.UserId, record) -- expect: missing-bind-to-close
                end)
                """)
        .verify();
  }

  @Test
  void waitThatOutlastsTheWorkersPause() {
    rule.script(
            SERVICES
                + """
                local queue = {}
                task.spawn(function()
                  while task.wait(2) do
                    for id, data in queue do
                      pcall(store.SetAsync, store, id, data)
                      queue[id] = nil
                    end
                  end
                end)
                local sessions = {}
                Players.PlayerAdded:Connect(function(player) sessions[player] = store:GetAsync(player.UserId) or {} end)
                Players.PlayerRemoving:Connect(function(player) queue[player.UserId] = sessions[player] end)
                game:BindToClose(function() task.wait(3) end)
                """)
        .verify();
  }

  @Test
  void waitThatEndsBeforeTheWorkerWakes() {
    rule.script(
            SERVICES
                + """
                local queue = {}
                task.spawn(function()
                  while task.wait(20) do
                    for id, data in queue do
                      pcall(store.SetAsync, store, id, data) -- expect: missing-bind-to-close
                      queue[id] = nil
                    end
                  end
                end)
                local sessions = {}
                Players.PlayerAdded:Connect(function(player) sessions[player] = store:GetAsync(player.UserId) or {} end)
                Players.PlayerRemoving:Connect(function(player) queue[player.UserId] = sessions[player] end)
                game:BindToClose(function() task.wait(3) end)
                """)
        .verify();
  }
}
