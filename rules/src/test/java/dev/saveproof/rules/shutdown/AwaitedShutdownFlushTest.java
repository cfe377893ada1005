package dev.saveproof.rules.shutdown;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SESSIONS;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** Callbacks that hold the server open for their saves. */
class AwaitedShutdownFlushTest {

  private final RuleTester rule = RuleTester.of(new UnawaitedShutdownFlush());

  @Test
  void savesInItsOwnThread() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in sessions do pcall(save, player) end
                end)
                """)
        .verify();
  }

  @Test
  void waitsAFixedTime() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in sessions do task.spawn(save, player) end
                  task.wait(3)
                end)
                """)
        .verify();
  }

  @Test
  void waitsForACounter() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  local pending = 0
                  for player in sessions do
                    pending += 1
                    task.spawn(function() save(player) pending -= 1 end)
                  end
                  repeat RunService.Heartbeat:Wait() until pending == 0
                end)
                """)
        .verify();
  }

  @Test
  void waitsForAnEvent() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  local done, left = Instance.new("BindableEvent"), #Players:GetPlayers()
                  if left == 0 then return end
                  for _, player in Players:GetPlayers() do
                    task.spawn(function()
                      save(player)
                      left -= 1
                      if left == 0 then done:Fire() end
                    end)
                  end
                  done.Event:Wait()
                end)
                """)
        .verify();
  }

  @Test
  void waitsForEachThreadToDie() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  local threads = {}
                  for player in sessions do table.insert(threads, task.spawn(save, player)) end
                  for _, thread in threads do
                    while coroutine.status(thread) ~= "dead" do task.wait() end
                  end
                end)
                """)
        .verify();
  }

  @Test
  void pollsABoundedNumberOfTimes() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in sessions do
                    task.spawn(function() save(player) sessions[player] = nil end)
                  end
                  for _ = 1, 250 do
                    if not next(sessions) then break end
                    task.wait(0.1)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void pollsByRecursion() {
    rule.script(
            SESSIONS
                + """
                local function drain()
                  if next(sessions) then task.wait(0.1) drain() end
                end
                game:BindToClose(function()
                  for player in sessions do
                    task.spawn(function() save(player) sessions[player] = nil end)
                  end
                  drain()
                end)
                """)
        .verify();
  }

  @Test
  void manyShortWaitsAddUp() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in sessions do task.spawn(save, player) end
                  for _ = 1, 100 do task.wait(0.1) end
                end)
                """)
        .verify();
  }

  @Test
  void awaitsThePromises() {
    rule.script(
            SESSIONS
                + PROMISE
                + """
                game:BindToClose(function()
                  local saves = {}
                  for player in sessions do table.insert(saves, Promise.try(save, player)) end
                  Promise.allSettled(saves):timeout(25):await()
                end)
                """)
        .verify();
  }

  @Test
  void counterRaisedInsideASpawnedThread() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  local pending = 0
                  for player in sessions do task.spawn(function() pending += 1 save(player) pending -= 1 end) end
                  while pending > 0 do task.wait() end
                end)
                """)
        .verify();
  }

  @Test
  void ownWaitGroup() {
    rule.script(
            SESSIONS
                + """
                local Group = {}
                Group.__index = Group
                function Group:go(action, ...)
                  self.count += 1
                  task.spawn(function(...)
                    action(...)
                    self.count -= 1
                    if self.count == 0 and self.waiter then coroutine.resume(self.waiter) end
                  end, ...)
                end
                function Group:join()
                  if self.count > 0 then self.waiter = coroutine.running() coroutine.yield() end
                end
                game:BindToClose(function()
                  local group = setmetatable({ count = 0 }, Group)
                  for player in sessions do group:go(save, player) end
                  group:join()
                end)
                """)
        .verify();
  }

  @Test
  void anotherCallbackHoldsTheServerOpen() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function()
                  for player in sessions do task.spawn(save, player) end
                end)
                """)
        .file(
            "Hold.server.luau",
            """
                game:BindToClose(function() task.wait(10) end)
                """)
        .verify();
  }

  @Test
  void onlyALeaderboardIsLeftToAThread() {
    rule.script(
            SESSIONS
                + """
                local board = game:GetService("DataStoreService"):GetOrderedDataStore("Board")
                game:BindToClose(function()
                  for player, data in sessions do
                    save(player)
                    task.spawn(pcall, board.SetAsync, board, player.UserId, data.coins)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void noCallbackAtAllIsAnotherRule() {
    rule.script(SESSIONS).verify();
  }
}
