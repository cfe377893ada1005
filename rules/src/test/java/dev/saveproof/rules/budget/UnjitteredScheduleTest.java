package dev.saveproof.rules.budget;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class UnjitteredScheduleTest {
  private final RuleTester rule = RuleTester.of(new UnjitteredSchedule());

  @Test
  void autosave() {
    rule.script(
            Snippets.SESSIONS
                + """
            task.spawn(function()
              while task.wait(60) do -- expect: unjittered-schedule
                for player in sessions do save(player) end
              end
            end)
            """)
        .verify();
  }

  @Test
  void fixedDelayIsNoOffset() {
    rule.script(
            Snippets.SERVICES
                + """
            local function refresh()
              pcall(store.GetAsync, store, "Notice")
              task.delay(120, refresh) -- expect: unjittered-schedule
            end
            task.delay(5, refresh)
            """)
        .verify();
  }

  @Test
  void framesAddedUp() {
    rule.script(
            Snippets.SERVICES
                + """
            local elapsed = 0
            RunService.Heartbeat:Connect(function(step) -- expect: unjittered-schedule
              elapsed += step
              if elapsed >= 90 then
                elapsed = 0
                pcall(store.GetAsync, store, "Notice")
              end
            end)
            """)
        .verify();
  }

  @Test
  void repeatUntilFalse() {
    rule.script(
            Snippets.SERVICES
                + """
            repeat -- expect: unjittered-schedule
              pcall(store.GetAsync, store, "Notice")
              wait(30)
            until false
            """)
        .verify();
  }

  @Test
  void autosaveThatSkipsSomePlayers() {
    rule.script(
            Snippets.SERVICES
                + """
            while task.wait(120) do -- expect: unjittered-schedule
              for _, player in Players:GetPlayers() do
                if player:GetAttribute("Level") > 1 then pcall(store.SetAsync, store, player.UserId, 1) end
              end
            end
            """)
        .verify();
  }

  @Test
  void periodPickedAtRandomOnce() {
    rule.script(
            Snippets.SERVICES
                + """
            local period = 55 + math.random(10)
            while task.wait(period) do pcall(store.GetAsync, store, "Notice") end
            """)
        .verify();
  }

  @Test
  void jitterInEachTurn() {
    rule.script(
            Snippets.SERVICES
                + """
            local random = Random.new()
            local function jittered(seconds) return seconds * random:NextNumber(0.8, 1.2) end
            while task.wait(jittered(60)) do pcall(store.GetAsync, store, "Notice") end
            """)
        .verify();
  }

  @Test
  void offsetInAHelper() {
    rule.script(
            Snippets.SERVICES
                + """
            local function spreadOut(seconds) task.wait(math.random() * seconds) end
            task.spawn(function()
              spreadOut(60)
              while task.wait(60) do pcall(store.GetAsync, store, "Notice") end
            end)
            """)
        .verify();
  }

  @Test
  void offsetFromTheServersId() {
    rule.script(
            Snippets.SERVICES
                + """
            task.wait(game.JobId:byte(1) % 60)
            while task.wait(60) do pcall(store.GetAsync, store, "Notice") end
            """)
        .verify();
  }

  @Test
  void framesAddedToARandomStart() {
    rule.script(
            Snippets.SERVICES
                + """
            local elapsed = math.random(90)
            RunService.Heartbeat:Connect(function(step)
              elapsed += step
              if elapsed >= 90 then
                elapsed = 0
                pcall(store.GetAsync, store, "Notice")
              end
            end)
            """)
        .verify();
  }

  @Test
  void aTimerForEachPlayer() {
    rule.script(
            Snippets.SESSIONS
                + """
            Players.PlayerAdded:Connect(function(player)
              while task.wait(60) and player.Parent do save(player) end
            end)
            """)
        .verify();
  }

  @Test
  void roundsEndWhenPlayersFinish() {
    rule.script(
            Snippets.SERVICES
                + """
            while true do
              task.wait(10)
              workspace.Finished.Event:Wait()
              pcall(store.IncrementAsync, store, "Rounds")
            end
            """)
        .verify();
  }
}
