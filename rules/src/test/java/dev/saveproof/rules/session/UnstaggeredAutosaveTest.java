package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.LEAVE;
import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SAVE;
import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.SESSIONS;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;

/** What is a repeating timer, and what is a pass over all the players' saves. */
class UnstaggeredAutosaveTest {

  private final RuleTester rule = RuleTester.of(new UnstaggeredAutosave());

  @Test
  void serialPass() {
    rule.script(
            SESSIONS
                + """
                while true do
                  task.wait(60)
                  for _, player in ipairs(Players:GetPlayers()) do save(player) end -- expect: unstaggered-autosave
                end
                """)
        .verify();
  }

  @Test
  void parallelPassOverTheSessions() {
    rule.script(
            SESSIONS
                + """
                spawn(function()
                  while wait(60) do
                    for player in pairs(sessions) do coroutine.wrap(save)(player) end -- expect: unstaggered-autosave
                  end
                end)
                """)
        .verify();
  }

  @Test
  void whileLoopThatDrainsACopyOfThePlayers() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  local players = Players:GetPlayers()
                  while #players > 0 do save(table.remove(players)) end -- expect: unstaggered-autosave
                end
                """)
        .verify();
  }

  @Test
  void passThroughAForEachHelper() {
    rule.script(
            SESSIONS
                + """
                local function forEach(list, action) for _, item in list do action(item) end end -- expect: unstaggered-autosave
                local function every(seconds, action)
                  task.spawn(function() while true do task.wait(seconds) action() end end)
                end
                every(60, function() forEach(Players:GetPlayers(), save) end)
                """)
        .verify();
  }

  @Test
  void passThroughTableForeach() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do table.foreach(sessions, save) end -- expect: unstaggered-autosave
                """)
        .verify();
  }

  @Test
  void passOverRegisteredSavers() {
    rule.script(
            SERVICES
                + """
                local savers = {}
                Players.PlayerAdded:Connect(function(player)
                  local data = store:GetAsync(player.UserId) or {}
                  savers[player] = function() store:SetAsync(player.UserId, data) end
                end)
                while task.wait(60) do
                  for _, saver in savers do task.spawn(saver) end -- expect: unstaggered-autosave
                end
                """)
        .verify();
  }

  @Test
  void timerOnFrames() {
    rule.script(
            SESSIONS
                + """
                local due = os.clock() + 60
                RunService.Stepped:Connect(function()
                  if os.clock() < due then return end
                  due = os.clock() + 60
                  for player in sessions do task.spawn(save, player) end -- expect: unstaggered-autosave
                end)
                """)
        .verify();
  }

  @Test
  void timerThatCountsTicks() {
    rule.script(
            SESSIONS
                + """
                local ticks = 0
                while task.wait(1) do
                  ticks += 1
                  for player, data in sessions do -- expect: unstaggered-autosave
                    data.coins += 1
                    if ticks % 60 == 0 then save(player) end
                  end
                end
                """)
        .verify();
  }

  @Test
  void timerThatReschedulesItself() {
    rule.script(
            SESSIONS
                + """
                local function autosave()
                  for player in sessions do save(player) end -- expect: unstaggered-autosave
                  task.delay(60, autosave)
                end
                task.delay(60, autosave)
                """)
        .verify();
  }

  @Test
  void timerOfPromises() {
    rule.script(
            SESSIONS
                + PROMISE
                + """
                local function autosave()
                  Promise.delay(60):andThen(function()
                    for player in sessions do Promise.try(save, player) end -- expect: unstaggered-autosave
                    autosave()
                  end)
                end
                autosave()
                """)
        .verify();
  }

  @Test
  @Disabled("one handler for each player is not seen as a pass over the players")
  void everyPlayerListensToOneTimer() {
    rule.script(
            SESSIONS
                + """
                local tick = Instance.new("BindableEvent")
                Players.PlayerAdded:Connect(function(player)
                  tick.Event:Connect(function() save(player) end) -- expect: unstaggered-autosave
                end)
                while task.wait(60) do tick:Fire() end
                """)
        .verify();
  }

  @Test
  void timerFromAnAbsentPackage() {
    rule.script(
            SESSIONS
                + """
                require(game.ReplicatedStorage.Packages.Timer).Simple(60, function() -- undecided: unstaggered-autosave
                  for player in sessions do save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void oneFindingForTwoKeysInOnePass() {
    rule.script(
            SESSIONS
                + """
                local gems = {}
                Players.PlayerAdded:Connect(function(player) gems[player] = store:GetAsync(player.UserId .. "g") or 0 end)
                while task.wait(60) do
                  for player in sessions do save(player) store:SetAsync(player.UserId .. "g", gems[player]) end -- expect: unstaggered-autosave
                end
                """)
        .verify();
  }

  @Test
  void leaderboardRefresh() {
    rule.script(
            SESSIONS
                + """
                local board = game:GetService("DataStoreService"):GetOrderedDataStore("Board")
                while task.wait(60) do
                  for player, data in sessions do pcall(board.SetAsync, board, player.UserId, data.coins) end
                  pcall(function() print(board:GetSortedAsync(false, 10):GetCurrentPage()) end)
                end
                """)
        .verify();
  }

  @Test
  void passesThatDoNotRepeat() {
    rule.script(
            SESSIONS
                + """
                local function saveAll() for player in sessions do save(player) end end
                game:BindToClose(saveAll)
                task.delay(60, saveAll)
                game.ReplicatedStorage.AdminSave.OnServerEvent:Connect(saveAll)
                """)
        .verify();
  }

  @Test
  void shutdownPassThatRetries() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  while next(sessions) do
                    for player in sessions do save(player) sessions[player] = nil end
                    task.wait(1)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void autosaveThatNothingStarts() {
    rule.script(
            SESSIONS
                + """
                local function autosave()
                  while task.wait(60) do for player in sessions do save(player) end end
                end
                """)
        .verify();
  }

  @Test
  void searchForOnePlayer() {
    rule.script(
            SESSIONS
                + """
                Players.PlayerAdded:Connect(function(player)
                  while task.wait(60) do
                    for _, other in Players:GetPlayers() do
                      if other == player then save(other) end
                    end
                  end
                end)
                """)
        .verify();
  }

  @Test
  void sweepOfPlayersWhoHaveLeft() {
    rule.script(
            SESSIONS
                + """
                while task.wait(30) do
                  for player in sessions do
                    if not player.Parent then save(player) sessions[player] = nil end
                  end
                end
                """)
        .verify();
  }

  @Test
  void roundWithACountdown() {
    rule.script(
            SESSIONS
                + """
                while true do
                  task.wait(5)
                  for left = 30, 0, -1 do
                    workspace.Clock.Value = left
                    task.wait(1)
                  end
                  for _, player in Players:GetPlayers() do
                    if player:GetAttribute("Won") then task.spawn(save, player) end
                  end
                end
                """)
        .verify();
  }

  @Test
  void countdownAsThePeriod() {
    rule.script(
            SESSIONS
                + """
                while true do
                  for left = 60, 1, -1 do
                    workspace.NextSave.Value = left
                    task.wait(1)
                  end
                  for _, player in Players:GetPlayers() do save(player) end -- expect: unstaggered-autosave
                end
                """)
        .verify();
  }

  @Test
  void getterThatMigratesOnFirstUse() {
    rule.script(
            SERVICES
                + SAVE
                + LEAVE
                + """
                local function get(player)
                  if sessions[player] then return sessions[player] end
                  local data = store:GetAsync(player.UserId) or { coins = 0 }
                  if not data.version then
                    data.version = 1
                    store:SetAsync(player.UserId, data)
                  end
                  sessions[player] = data
                  return data
                end
                Players.PlayerAdded:Connect(function(player) get(player) end)
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do
                    local data = get(player)
                    data.coins += 1
                    if not player.Parent then task.delay(math.random(), save, player) end
                  end
                end
                """)
        .verify();
  }

  @Test
  void waitingForTheWholeBurstSpreadsNothing() {
    rule.script(
            Snippets.SESSIONS
                + Snippets.PROMISE
                +
"""
task.spawn(function()
  while task.wait(60) do
    local saves = {}
    for player in sessions do table.insert(saves, Promise.try(save, player)) end -- expect: unstaggered-autosave
    Promise.all(saves):await()
  end
end)
while task.wait(90) do
  local left = 0
  for player in sessions do -- expect: unstaggered-autosave
    left += 1
    task.spawn(function() save(player) left -= 1 end)
  end
  while left > 0 do task.wait() end
end
""")
        .verify();
  }

  @Test
  void sleepThatCountsFrames() {
    rule.script(
            SESSIONS
                + """
                local function pause(seconds)
                  local waited = 0
                  repeat waited += RunService.Heartbeat:Wait() until waited >= seconds
                end
                while true do
                  pause(60)
                  for player in sessions do save(player) end -- expect: unstaggered-autosave
                end
                """)
        .verify();
  }
}
