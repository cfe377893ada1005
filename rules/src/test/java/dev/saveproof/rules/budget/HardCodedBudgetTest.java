package dev.saveproof.rules.budget;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class HardCodedBudgetTest {
  private final RuleTester rule = RuleTester.of(new HardCodedBudget());

  @Test
  void sixSecondsBetweenTwoWrites() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerRemoving:Connect(function(player)
              pcall(store.SetAsync, store, player.UserId, 1)
              task.wait(6) -- expect: hard-coded-budget
              pcall(store.UpdateAsync, store, player.UserId, function() return 2 end)
            end)
            """)
        .verify();
  }

  @Test
  void writeSkippedWithinSevenSeconds() {
    rule.script(
            Snippets.SERVICES
                + """
            local last = {}
            local function tooSoon(key) return tick() - (last[key] or 0) < 7 end -- expect: hard-coded-budget
            workspace.Save.Event:Connect(function(key)
              if tooSoon(key) then return end
              last[key] = tick()
              pcall(store.SetAsync, store, key, 1)
            end)
            """)
        .verify();
  }

  @Test
  void helperThatWaitsForTheCooldown() {
    rule.script(
            Snippets.SERVICES
                + """
            local last = {}
            local function cool(key)
              while os.clock() - (last[key] or 0) < 6 do task.wait() end -- expect: hard-coded-budget
              last[key] = os.clock()
            end
            Players.PlayerRemoving:Connect(function(player)
              cool(player.UserId)
              pcall(function() store:SetAsync(player.UserId, 1) end)
            end)
            """)
        .verify();
  }

  @Test
  void queueEmptiedEverySixSeconds() {
    rule.script(
            Snippets.SERVICES
                + """
            local function drain(key, queue)
              while #queue > 0 do
                pcall(store.SetAsync, store, key, table.remove(queue, 1))
                task.wait(6.1) -- expect: hard-coded-budget
              end
            end
            workspace.Save.Event:Connect(drain)
            """)
        .verify();
  }

  @Test
  void eachWriteEndsWithTheWait() {
    rule.script(
            Snippets.SERVICES
                + """
            local function write(key, value)
              pcall(store.SetAsync, store, key, value)
              task.wait(6) -- expect: hard-coded-budget
            end
            workspace.Save.Event:Connect(write)
            """)
        .verify();
  }

  @Test
  void keyIsBusyUntilADelayEnds() {
    rule.script(
            Snippets.SERVICES
                + """
            local KEY_COOLDOWN, busy = 6, {}
            workspace.Save.Event:Connect(function(key)
              while busy[key] do task.wait() end
              busy[key] = true
              pcall(store.SetAsync, store, key, 1)
              task.delay(KEY_COOLDOWN, function() busy[key] = nil end) -- expect: hard-coded-budget
            end)
            """)
        .verify();
  }

  @Test
  void batchAsLargeAsTheFormula() {
    rule.script(
            Snippets.SERVICES
                + """
            local queue = {}
            while task.wait(60) do
              local allowance = 30 + 5 * #Players:GetPlayers() -- expect: hard-coded-budget
              for _ = 1, math.min(#queue, allowance) do pcall(store.SetAsync, store, table.remove(queue), 1) end
            end
            """)
        .verify();
  }

  @Test
  void countAgainstTheFormula() {
    rule.script(
            Snippets.SERVICES
                + """
            local used = 0
            local function hasRoom() return used < 60 + 10 * #Players:GetPlayers() end -- expect: hard-coded-budget
            workspace.Save.Event:Connect(function(key)
              if not hasRoom() then return end
              used += 1
              pcall(store.SetAsync, store, key, 1)
            end)
            """)
        .verify();
  }

  @Test
  void tokensRefilledFromTheFormula() {
    rule.script(
            Snippets.SERVICES
                + """
            local tokens = 0
            task.spawn(function()
              while task.wait(60) do tokens = 60 + #Players:GetPlayers() * 40 end -- expect: hard-coded-budget
            end)
            workspace.Save.Event:Connect(function(key)
              repeat task.wait() until tokens > 0
              tokens -= 1
              pcall(store.SetAsync, store, key, 1)
            end)
            """)
        .verify();
  }

  @Test
  void sixSecondsBeforeARetry() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerRemoving:Connect(function(player)
              for _ = 1, 3 do
                if pcall(store.SetAsync, store, player.UserId, 1) then break end
                task.wait(6)
              end
            end)
            """)
        .verify();
  }

  @Test
  void sixSecondsBetweenPlayers() {
    rule.script(
            Snippets.SESSIONS
                + """
            while task.wait(60) do
              for player in sessions do
                save(player)
                task.wait(6)
              end
            end
            """)
        .verify();
  }

  @Test
  void deadlineOfARoundAndAWeekInSeconds() {
    rule.script(
            Snippets.SERVICES
                + """
            local started = os.time()
            workspace.Round.Event:Connect(function(player)
              local deadline = os.clock() + 7
              while os.clock() < deadline do task.wait() end
              if os.time() - started >= 7 * 24 * 3600 then
                started = os.time()
                pcall(store.SetAsync, store, player.UserId, 1)
              end
            end)
            """)
        .verify();
  }

  @Test
  void prizeThatGrowsWithThePlayers() {
    rule.script(
            Snippets.SERVICES
                + """
            workspace.Won.Event:Connect(function(player)
              local prize = 60 + #Players:GetPlayers() * 10
              if prize > 0 then pcall(store.IncrementAsync, store, player.UserId, prize) end
            end)
            """)
        .verify();
  }
}
