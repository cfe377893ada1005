package dev.saveproof.rules.budget;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class HotKeyTest {
  private final RuleTester rule = RuleTester.of(new HotKey());

  @Test
  void everyLeaverUpdatesOneTable() {
    rule.script(
            Snippets.SERVICES
                + """
            local Board = { key = "AllScores" }
            function Board:record(player)
              local stats = player:FindFirstChild("leaderstats")
              if not stats then return end
              pcall(store.UpdateAsync, store, self.key, function(all) return all end) -- expect: hot-key
            end
            Players.PlayerRemoving:Connect(function(player) Board:record(player) end)
            """)
        .verify();
  }

  @Test
  void onceForEachPlayerOnASlowTimer() {
    rule.script(
            Snippets.SERVICES
                + """
            while task.wait(300) do
              for _, player in Players:GetPlayers() do
                pcall(store.IncrementAsync, store, "Minutes", 5) -- expect: hot-key
              end
            end
            """)
        .verify();
  }

  @Test
  void functionThatSchedulesItself() {
    rule.script(
            Snippets.SERVICES
                + """
            local function beat()
              pcall(store.SetAsync, store, "Alive", os.time()) -- expect: hot-key
              task.delay(15, beat)
            end
            beat()
            """)
        .verify();
  }

  @Test
  void framesAddedUp() {
    rule.script(
            Snippets.SERVICES
                + """
            local elapsed = 0
            RunService.Heartbeat:Connect(function(step)
              elapsed += step
              if elapsed < 10 then return end
              elapsed = 0
              pcall(store.IncrementAsync, store, "Seconds", 10) -- expect: hot-key
            end)
            """)
        .verify();
  }

  @Test
  void wheneverThereIsSomethingToAdd() {
    rule.script(
            Snippets.SERVICES
                + """
            local pending = 0
            workspace.Coin.Touched:Connect(function() pending += 1 end)
            while task.wait(10) do
              if pending > 0 then
                pcall(store.IncrementAsync, store, "Coins", pending) -- expect: hot-key
                pending = 0
              end
            end
            """)
        .verify();
  }

  @Test
  void joinHandlerAlsoRunForThosePresent() {
    rule.script(
            Snippets.SERVICES
                + """
            local function welcome(player)
              task.spawn(function()
                for attempt = 1, 3 do
                  if pcall(function() store:IncrementAsync("Visits") end) then break end -- expect: hot-key
                  task.wait(attempt)
                end
              end)
            end
            Players.PlayerAdded:Connect(welcome)
            for _, player in Players:GetPlayers() do welcome(player) end
            """)
        .verify();
  }

  @Test
  void firstVisitOnly() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerAdded:Connect(function(player)
              if store:GetAsync(player.UserId) == nil then store:IncrementAsync("NewPlayers") end
            end)
            """)
        .verify();
  }

  @Test
  void onlyTheLastLeaver() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerRemoving:Connect(function()
              if #Players:GetPlayers() <= 1 then store:IncrementAsync("Servers") end
            end)
            """)
        .verify();
  }

  @Test
  void onlyTheServerThatLeads() {
    rule.script(
            Snippets.SERVICES
                + """
            local leads = false
            task.spawn(function()
              leads = game:GetService("MemoryStoreService"):GetHashMap("Lead"):GetAsync("id") == game.JobId
            end)
            while task.wait(10) do
              if leads then store:SetAsync("World", os.time()) end
            end
            """)
        .verify();
  }

  @Test
  void slowTimer() {
    rule.script(
            Snippets.SERVICES
                + """
            while task.wait(120) do pcall(store.IncrementAsync, store, "Minutes", 2) end
            """)
        .verify();
  }

  @Test
  void fastTickWithASlowWrite() {
    rule.script(
            Snippets.SERVICES
                + """
            local last = os.clock()
            while task.wait(1) do
              if os.clock() - last >= 300 then
                last = os.clock()
                pcall(store.IncrementAsync, store, "Minutes", 5)
              end
            end
            """)
        .verify();
  }

  @Test
  void onlyForANewRecord() {
    rule.script(
            Snippets.SERVICES
                + """
            local best = 100
            Players.PlayerRemoving:Connect(function(player)
              if player:GetAttribute("Score") > best then pcall(store.SetAsync, store, "Record", 1) end
            end)
            """)
        .verify();
  }

  @Test
  void onlyRead() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerAdded:Connect(function() pcall(store.GetAsync, store, "Notice") end)
            """)
        .verify();
  }

  @Test
  void retryAtStartUp() {
    rule.script(
            Snippets.SERVICES
                + """
            repeat
              local ok = pcall(store.IncrementAsync, store, "Starts")
              task.wait(5)
            until ok
            """)
        .verify();
  }
}
