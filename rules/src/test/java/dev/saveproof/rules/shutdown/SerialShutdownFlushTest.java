package dev.saveproof.rules.shutdown;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SESSIONS;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class SerialShutdownFlushTest {
  private final RuleTester rule = RuleTester.of(new SerialShutdownFlush());

  @Test
  void copyOfTheSessions() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in table.clone(sessions) do save(player) end -- expect: serial-shutdown-flush
                end)
                """)
        .verify();
  }

  @Test
  void countedLoop() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  local players = Players:GetPlayers()
                  for i = #players, 1, -1 do save(players[i]) end -- expect: serial-shutdown-flush
                end)
                """)
        .verify();
  }

  @Test
  void loopThatDrainsTheSessions() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  while next(sessions) do -- expect: serial-shutdown-flush
                    local player = next(sessions)
                    save(player)
                    sessions[player] = nil
                  end
                end)
                """)
        .verify();
  }

  @Test
  void saveCalledInsteadOfPassed() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in sessions do task.spawn(save(player)) end -- expect: serial-shutdown-flush
                end)
                """)
        .verify();
  }

  @Test
  void eachPromiseAwaited() {
    rule.script(
            SESSIONS
                + PROMISE
                + """
                game:BindToClose(function()
                  for player in sessions do Promise.try(save, player):await() end -- expect: serial-shutdown-flush
                end)
                """)
        .verify();
  }

  @Test
  void allPromisesAwaitedTogether() {
    rule.script(
            SESSIONS
                + PROMISE
                + """
                game:BindToClose(function()
                  local saves = {}
                  for player in sessions do table.insert(saves, Promise.try(save, player)) end
                  Promise.all(saves):await()
                end)
                """)
        .verify();
  }

  @Test
  void promiseEach() {
    rule.script(
            SESSIONS
                + PROMISE
                + """
                game:BindToClose(function()
                  Promise.each(Players:GetPlayers(), save):await() -- expect: serial-shutdown-flush
                end)
                """)
        .verify();
  }

  @Test
  void eachThreadPolled() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in sessions do -- expect: serial-shutdown-flush
                    local done = false
                    task.spawn(function()
                      save(player)
                      done = true
                    end)
                    repeat task.wait() until done
                  end
                end)
                """)
        .verify();
  }

  @Test
  void recursionOverTheList() {
    rule.script(
            SESSIONS
                + """
                local function flush(players, index)
                  if players[index] then
                    save(players[index])
                    flush(players, index + 1)
                  end
                end
                game:BindToClose(function() flush(Players:GetPlayers(), 1) end) -- expect: serial-shutdown-flush
                """)
        .verify();
  }

  @Test
  void threadsPacedByAShortWait() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in sessions do
                    task.spawn(save, player)
                    task.wait(0.05)
                  end
                  task.wait(10)
                end)
                """)
        .verify();
  }

  @Test
  void serialOnlyInStudio() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in sessions do
                    if RunService:IsStudio() then save(player) else coroutine.wrap(save)(player) end
                  end
                  task.wait(10)
                end)
                """)
        .verify();
  }

  @Test
  void secondPassForThoseThatFailed() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in sessions do task.spawn(save, player) end
                  task.wait(10)
                  for player in sessions do save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void promiseEachWithAPromiseForEachPlayer() {
    rule.script(
            SESSIONS
                + """
                local Promise = require(game.ReplicatedStorage.Packages.Promise)
                local function saveAsync(player) return Promise.try(save, player) end
                game:BindToClose(function()
                  Promise.each(Players:GetPlayers(), saveAsync):await() -- expect: serial-shutdown-flush
                end)
                """)
        .verify();
  }

  @Test
  void poolOfWorkers() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  local players, busy = Players:GetPlayers(), 8
                  for _ = 1, 8 do
                    task.spawn(function()
                      while #players > 0 do save(table.remove(players)) end
                      busy -= 1
                    end)
                  end
                  while busy > 0 do task.wait() end
                end)
                """)
        .verify();
  }
}
