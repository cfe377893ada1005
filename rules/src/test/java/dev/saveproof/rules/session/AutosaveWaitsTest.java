package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SESSIONS;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** Which waits come between one player's write and the next. */
class AutosaveWaitsTest {

  private final RuleTester rule = RuleTester.of(new UnstaggeredAutosave());

  @Test
  void waitBetweenPlayers() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  for player in sessions do task.spawn(save, player) task.wait(2) end
                end
                """)
        .verify();
  }

  @Test
  void waitInsideTheSaveHelper() {
    rule.script(
            SESSIONS
                + """
                local function saveSlowly(player)
                  if not sessions[player] then return end
                  pcall(function() save(player) wait(1) end)
                end
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do saveSlowly(player) end
                end
                """)
        .verify();
  }

  @Test
  void waitAfterEachBatch() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  for index, player in Players:GetPlayers() do
                    task.spawn(save, player)
                    if index % 5 == 0 then task.wait(5) end
                  end
                end
                """)
        .verify();
  }

  @Test
  void waitOnEveryAttempt() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  for player, data in sessions do
                    repeat
                      local ok = pcall(store.SetAsync, store, player.UserId, data)
                      task.wait(1)
                    until ok
                  end
                end
                """)
        .verify();
  }

  @Test
  void waitForTheBudgetBetweenPlayers() {
    rule.script(
            SESSIONS
                + """
                local service = game:GetService("DataStoreService")
                while task.wait(60) do
                  for player in sessions do
                    while service:GetRequestBudgetForRequestType(Enum.DataStoreRequestType.SetIncrementAsync) < 1 do
                      task.wait(1)
                    end
                    save(player)
                  end
                end
                """)
        .verify();
  }

  @Test
  void awaitedPromiseDelayBetweenPlayers() {
    rule.script(
            SESSIONS
                + PROMISE
                + """
                while task.wait(60) do
                  for player in sessions do save(player) Promise.delay(2):await() end
                end
                """)
        .verify();
  }

  @Test
  void waitInTheLoopsIterator() {
    rule.script(
            SESSIONS
                + """
                local function spaced(list)
                  local index = 0
                  return function() task.wait(2) index += 1 return list[index] end
                end
                while task.wait(60) do
                  for player in spaced(Players:GetPlayers()) do save(player) end
                end
                """)
        .verify();
  }

  @Test
  void waitOnlyAfterAFailure() {
    rule.script(
            SESSIONS
                + """
                local function write(player, data)
                  for attempt = 1, 3 do
                    if pcall(store.SetAsync, store, player.UserId, data) then return end
                    task.wait(attempt)
                  end
                end
                while task.wait(60) do
                  for player, data in sessions do write(player, data) end -- expect: unstaggered-autosave
                end
                """)
        .verify();
  }

  @Test
  void waitOnlyBeforeARetry() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  for player, data in sessions do -- expect: unstaggered-autosave
                    local tries, ok = 0, false
                    repeat
                      if tries > 0 then task.wait(2) end
                      tries += 1
                      ok = pcall(store.SetAsync, store, player.UserId, data)
                    until ok or tries == 3
                  end
                end
                """)
        .verify();
  }

  @Test
  void waitInsideEachThread() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  for player in sessions do -- expect: unstaggered-autosave
                    task.spawn(function() save(player) task.wait(1) end)
                  end
                end
                """)
        .verify();
  }

  @Test
  void waitInAnotherLoopOverThePlayers() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  for _, data in sessions do data.coins += 1 task.wait(1) end
                  for player in sessions do save(player) end -- expect: unstaggered-autosave
                end
                """)
        .verify();
  }

  @Test
  void waitSwitchedOffByAnArgument() {
    rule.script(
            SESSIONS
                + """
                local function saveAll(spread)
                  for player in sessions do -- expect: unstaggered-autosave
                    save(player)
                    if spread then task.wait(1) end
                  end
                end
                while task.wait(60) do saveAll(false) end
                """)
        .verify();
  }

  @Test
  void waitOnlyForPlayersWhoAreSkipped() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  for _, player in Players:GetPlayers() do -- expect: unstaggered-autosave
                    if sessions[player] then save(player) else task.wait(1) end
                  end
                end
                """)
        .verify();
  }

  @Test
  void sleepThatCountsFrames() {
    rule.script(
            SESSIONS
                + """
                while task.wait(60) do
                  for player in sessions do
                    save(player)
                    local began = os.clock()
                    while os.clock() - began < 1 do RunService.Heartbeat:Wait() end
                  end
                end
                """)
        .verify();
  }
}
