package dev.saveproof.rules.lock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class LockExpiresBeforeRefreshTest {
  private static final String GAME =
      LockSnippets.CLAIM + LockSnippets.WRITE + LockSnippets.JOIN + LockSnippets.LEAVE;

  private final RuleTester rule = RuleTester.of(new LockExpiresBeforeRefresh());

  @Test
  void aSlowAutosaveLetsTheLockLapse() {
    assertThat(
            rule.script(
                    GAME
                        + """
        task.spawn(function()
          while true do -- expect: lock-expires-before-refresh
            task.wait(10 * 60)
            for player in sessions do write(player) end
          end
        end)
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("expires after 300 seconds, but is renewed only every 600 seconds");
  }

  @Test
  void aRenewalAtTheMomentOfExpiryIsTooLate() {
    rule.script(
            GAME
                + """
        task.spawn(function()
          while true do -- expect: lock-expires-before-refresh
            task.wait(300)
            for player in sessions do write(player) end
          end
        end)
        """)
        .verify();
  }

  @Test
  void aSecondSoonerIsInTime() {
    rule.script(
            GAME
                + """
        task.spawn(function()
          while true do
            task.wait(299)
            for player in sessions do write(player) end
          end
        end)
        """)
        .verify();
  }

  @Test
  void jitterOnlyAddsToThePeriod() {
    rule.script(
            GAME
                + """
        task.spawn(function()
          while true do -- expect: lock-expires-before-refresh
            task.wait(300 + math.random(0, 30))
            for player in sessions do write(player) end
          end
        end)
        """)
        .verify();
  }

  @Test
  void theWaitsOfATurnAddUp() {
    rule.script(
            GAME
                + """
        task.spawn(function()
          while true do -- expect: lock-expires-before-refresh
            task.wait(150)
            task.wait(150)
            for player in sessions do write(player) end
          end
        end)
        """)
        .verify();
  }

  @Test
  void oneHelperCanRunASlowTimerAndAFastOne() {
    rule.script(
            GAME
                + """
        local function every(seconds, run)
          task.spawn(function()
            while task.wait(seconds) do run() end
          end)
        end
        every(900, function() for player in sessions do write(player) end end)
        every(60, function() for player in sessions do write(player) end end)
        """)
        .verify();
  }

  @Test
  void oneFastTimerIsEnough() {
    rule.script(
            GAME
                + """
        task.spawn(function()
          while true do
            task.wait(600)
            for player in sessions do write(player) end
          end
        end)
        """
                + """
        task.spawn(function()
          while true do
            task.wait(60)
            for player in sessions do write(player) end
          end
        end)
        """)
        .verify();
  }

  @Test
  void aPeriodThatIsNotKnownIsNotReported() {
    rule.script(
            GAME
                + """
        task.spawn(function()
          while true do
            task.wait(workspace:GetAttribute("Period"))
            for player in sessions do write(player) end
          end
        end)
        """)
        .verify();
  }

  @Test
  void aFunctionThatSchedulesItselfIsATimer() {
    rule.script(
            GAME
                + """
        local function autosave()
          for player in sessions do write(player) end
          task.delay(400, autosave) -- expect: lock-expires-before-refresh
        end
        task.delay(400, autosave)
        """)
        .verify();
  }

  @Test
  void aFrameHandlerThatCountsIsATimer() {
    rule.script(
            GAME
                + """
        local elapsed = 0
        RunService.Heartbeat:Connect(function(step) -- expect: lock-expires-before-refresh
          elapsed += step
          if elapsed >= 360 then
            elapsed = 0
            for player in sessions do task.spawn(write, player) end
          end
        end)
        """)
        .verify();
  }

  @Test
  void aTimerThatPollsForWhoIsDueIsNotJudged() {
    rule.script(
            GAME
                + """
        local saved = {}
        while task.wait(1) do
          for player in sessions do
            saved[player] = saved[player] or os.time()
            if os.time() - saved[player] >= 60 then
              saved[player] = os.time()
              write(player)
            end
          end
        end
        """)
        .verify();
  }

  @Test
  void anAutosaveThatKeepsTheOldTimeRenewsNothing() {
    assertThat(
            rule.script(
                    Snippets.mark(GAME, "local ok, record", "expect: lock-expires-before-refresh")
                        + """
        while task.wait(60) do
          for player, session in sessions do
            pcall(store.UpdateAsync, store, player.UserId, function(current)
              if current.lock.id ~= session.id then return nil end
              current.data = session.data
              return current
            end)
          end
        end
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("nothing renews it");
  }

  @Test
  void aMemoryStoreEntryCanExpireBetweenHeartbeats() {
    rule.script(
            LockSnippets.MEMORY_LOCK
                + "Players.PlayerRemoving:Connect(save)\n"
                + """
        task.spawn(function()
          while true do -- expect: lock-expires-before-refresh
            task.wait(150)
            for player in sessions do hold(player) end
          end
        end)
        """)
        .verify();
  }

  @Test
  void aFastHeartbeatKeepsAMemoryStoreEntry() {
    rule.script(
            LockSnippets.MEMORY_LOCK
                + "Players.PlayerRemoving:Connect(save)\n"
                + """
        task.spawn(function()
          while true do
            task.wait(300)
            for player in sessions do save(player) end
          end
        end)
        """
                + """
        task.spawn(function()
          while true do
            task.wait(30)
            for player in sessions do hold(player) end
          end
        end)
        """)
        .verify();
  }

  @Test
  void aFastLoopThatRarelyWrites() {
    rule.script(
            GAME
                + """
        local ticks = 0
        while task.wait(10) do -- expect: lock-expires-before-refresh
          ticks += 1
          if ticks % 60 == 0 then
            for player in sessions do write(player) end
          end
        end
        """)
        .verify();
  }

  @Test
  void aFastLoopThatWritesOftenEnough() {
    rule.script(
            GAME
                + """
        local ticks = 0
        while task.wait(10) do
          ticks += 1
          if ticks % 6 == 0 then
            for player in sessions do write(player) end
          end
        end
        """)
        .verify();
  }
}
