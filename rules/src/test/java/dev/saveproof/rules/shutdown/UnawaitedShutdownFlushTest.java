package dev.saveproof.rules.shutdown;

import static dev.saveproof.rules.Snippets.DATA_MODULE;
import static dev.saveproof.rules.Snippets.JOIN;
import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SAVE;
import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.SESSIONS;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** Callbacks that can return while their saves are in flight. */
class UnawaitedShutdownFlushTest {

  private final RuleTester rule = RuleTester.of(new UnawaitedShutdownFlush());

  @Test
  void threadsOfEveryKind() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  for player in sessions do
                    task.defer(save, player)
                    spawn(function() save(player) end)
                    coroutine.resume(coroutine.create(save), player)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void waitOfAFrame() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  for player in sessions do task.spawn(save, player) end
                  task.wait()
                end)
                """)
        .verify();
  }

  @Test
  void waitOfThreeFrames() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  for player in sessions do task.spawn(save, player) end
                  for _ = 1, 3 do RunService.Heartbeat:Wait() end
                end)
                """)
        .verify();
  }

  @Test
  void waitOfAFractionOfASecond() {
    rule.script(
            SESSIONS
                + """
                local GRACE = 1 / 4
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  for player in sessions do task.spawn(save, player) end
                  task.wait(GRACE)
                end)
                """)
        .verify();
  }

  @Test
  void waitInStudioOnly() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  for player in sessions do task.spawn(save, player) end
                  if RunService:IsStudio() then task.wait(5) end
                end)
                """)
        .verify();
  }

  @Test
  void waitBeforeTheSavesStart() {
    rule.script(
            SERVICES
                + SAVE
                + JOIN
                + """
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  task.wait(2)
                  for player in sessions do task.spawn(save, player) end
                end)
                """)
        .verify();
  }

  @Test
  void waitingHelperIsItselfSpawned() {
    rule.script(
            SESSIONS
                + """
                local function drain() while next(sessions) do task.wait() end end
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  for player in sessions do task.spawn(save, player) end
                  task.spawn(drain)
                end)
                """)
        .verify();
  }

  @Test
  void counterThatIsNeverRaised() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  local pending = 0
                  for player in sessions do task.spawn(save, player) end
                  while pending > 0 do task.wait() end
                end)
                """)
        .verify();
  }

  @Test
  void counterRaisedInsideADeferredThread() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  local pending = 0
                  for player in sessions do
                    task.defer(function() pending += 1 save(player) pending -= 1 end)
                  end
                  while pending > 0 do task.wait() end
                end)
                """)
        .verify();
  }

  @Test
  void counterLoweredBeforeTheSaveEnds() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  local pending = 0
                  for player in sessions do
                    pending += 1
                    task.spawn(save, player)
                    pending -= 1
                  end
                  while pending > 0 do task.wait() end
                end)
                """)
        .verify();
  }

  @Test
  void entryClearedBeforeTheWriteEndsTheWaitAtOnce() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  for player, data in sessions do
                    sessions[player] = nil
                    task.spawn(pcall, store.SetAsync, store, player.UserId, data)
                  end
                  while next(sessions) do task.wait() end
                end)
                """)
        .verify();
  }

  @Test
  void promisesThatAreNotAwaited() {
    rule.script(
            SESSIONS
                + PROMISE
                + """
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  local saves = {}
                  for player in sessions do table.insert(saves, Promise.try(save, player)) end
                  return Promise.all(saves):andThen(print)
                end)
                """)
        .verify();
  }

  @Test
  void savesStartedByABindableEvent() {
    rule.script(
            SESSIONS
                + """
                local flush = Instance.new("BindableEvent")
                flush.Event:Connect(save)
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  for player in sessions do flush:Fire(player) end
                end)
                """)
        .verify();
  }

  @Test
  void threadStartedDeepInAHelper() {
    rule.script(
            """
                local Data = require(script.Parent.Data)
                local function inBackground(action, ...) task.spawn(pcall, action, ...) end
                game:BindToClose(function() -- expect: unawaited-shutdown-flush
                  for player in Data.sessions do inBackground(Data.save, player) end
                end)
                """)
        .file("Data.luau", DATA_MODULE)
        .verify();
  }

  @Test
  void callbackIsAWrappedCoroutine() {
    rule.script(
            SESSIONS
                + """
                game:BindToClose(coroutine.wrap(function() -- expect: unawaited-shutdown-flush
                  for player in sessions do save(player) end
                end))
                """)
        .verify();
  }

  @Test
  void missingModuleMayDoTheWaiting() {
    rule.script(
            SESSIONS
                + """
                local group = require(game.ReplicatedStorage.Packages.TaskGroup).new()
                game:BindToClose(function() -- undecided: unawaited-shutdown-flush
                  for player in sessions do group:add(task.spawn(save, player)) end
                  group:join()
                end)
                """)
        .verify();
  }
}
