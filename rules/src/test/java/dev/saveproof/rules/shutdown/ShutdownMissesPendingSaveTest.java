package dev.saveproof.rules.shutdown;

import static dev.saveproof.rules.Snippets.JOIN;
import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SAVE;
import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.SESSIONS;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class ShutdownMissesPendingSaveTest {
  private final RuleTester rule = RuleTester.of(new ShutdownMissesPendingSave());

  @Test
  void waitsForTheServerToEmpty() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function() -- expect: shutdown-misses-pending-save
                  while #Players:GetPlayers() > 0 do task.wait() end
                end)
                """)
        .verify();
  }

  @Test
  void countOfPlayersCoversTheSaveOnlyIfLoweredAfterIt() {
    String game =
        SERVICES
            + SAVE
            + JOIN
            + """
            local present = 0
            Players.PlayerAdded:Connect(function() present += 1 end)
            Players.PlayerRemoving:Connect(function(player) %s end)
            game:BindToClose(function() %s
              while present > 0 do task.wait(1) end
            end)
            """;
    String expected = "-- expect: shutdown-misses-pending-save";
    rule.script(game.formatted("present -= 1 save(player)", expected)).verify();
    rule.script(game.formatted("present = present - 1 save(player)", expected)).verify();
    rule.script(game.formatted("save(player) present -= 1", "")).verify();
    rule.script(
            game.formatted(
                "if player.Neutral then present -= 1 return end save(player) present -= 1", ""))
        .verify();
  }

  @Test
  void countSetFromThePlayers() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function() -- expect: shutdown-misses-pending-save
                  local players = Players:GetPlayers()
                  local left = #players
                  for _, player in players do
                    task.spawn(function()
                      save(player)
                      left -= 1
                    end)
                  end
                  repeat task.wait() until left == 0
                end)
                """)
        .verify();
  }

  @Test
  void promisesOfThosePresent() {
    rule.script(
            SESSIONS
                + PROMISE
                + """
                game:BindToClose(function() -- expect: shutdown-misses-pending-save
                  local saves = {}
                  for _, player in Players:GetPlayers() do table.insert(saves, Promise.try(save, player)) end
                  Promise.all(saves):await()
                end)
                """)
        .verify();
  }

  @Test
  void moduleCounterThatOnlyTheCallbackRaises() {
    rule.script(
            SESSIONS
                + """
                local state = { pending = 0 }
                game:BindToClose(function() -- expect: shutdown-misses-pending-save
                  for _, player in Players:GetPlayers() do
                    state.pending += 1
                    task.spawn(function()
                      save(player)
                      state.pending -= 1
                    end)
                  end
                  local started = os.clock()
                  while state.pending > 0 and os.clock() - started < 25 do task.wait(0.1) end
                end)
                """)
        .verify();
  }

  @Test
  void waitsForATableThatLeavingEmptiesFirst() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  sessions[player] = nil
                  if data then store:SetAsync(player.UserId, data) end
                end)
                game:BindToClose(function() -- expect: shutdown-misses-pending-save
                  while next(sessions) ~= nil do task.wait() end
                end)
                """)
        .verify();
  }

  @Test
  void setOfSavesInFlight() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                local inFlight = {}
                local function finish(player)
                  inFlight[player.UserId] = true
                  save(player)
                  inFlight[player.UserId], sessions[player] = nil, nil
                end
                Players.PlayerRemoving:Connect(finish)
                game:BindToClose(function()
                  for _, player in Players:GetPlayers() do task.spawn(finish, player) end
                  local deadline = os.clock() + 25
                  while next(inFlight) and os.clock() < deadline do task.wait() end
                end)
                """)
        .verify();
  }

  @Test
  void listOfPromisesInFlight() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + PROMISE
                + """
                local inFlight = {}
                local function finish(player) table.insert(inFlight, Promise.try(save, player)) end
                Players.PlayerRemoving:Connect(finish)
                game:BindToClose(function()
                  for _, player in Players:GetPlayers() do finish(player) end
                  Promise.allSettled(inFlight):await()
                end)
                """)
        .verify();
  }

  @Test
  void signalWhenTheCountReachesZero() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                local pending, idle = 0, Instance.new("BindableEvent")
                local function finish(player)
                  pending += 1
                  save(player)
                  pending -= 1
                  if pending == 0 then idle:Fire() end
                end
                Players.PlayerRemoving:Connect(finish)
                game:BindToClose(function()
                  for _, player in Players:GetPlayers() do task.spawn(finish, player) end
                  if pending > 0 then idle.Event:Wait() end
                end)
                """)
        .verify();
  }

  @Test
  void writesTheLeaversEntryAgain() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in sessions do save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void anotherCallbackWaitsAFixedTime() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for _, player in Players:GetPlayers() do save(player) end
                end)
                game:BindToClose(function() task.wait(5) end)
                """)
        .verify();
  }

  @Test
  void fixedWaitSkippedOnAnEmptyServer() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function() -- expect: shutdown-misses-pending-save
                  if #Players:GetPlayers() == 0 then return end
                  task.wait(5)
                end)
                """)
        .verify();
  }

  @Test
  void callbackThatAwaitsNothingIsAnotherFault() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for _, player in Players:GetPlayers() do task.spawn(save, player) end
                end)
                """)
        .verify();
  }
}
