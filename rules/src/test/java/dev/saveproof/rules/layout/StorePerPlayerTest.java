package dev.saveproof.rules.layout;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class StorePerPlayerTest {
  private final RuleTester rule = RuleTester.of(new StorePerPlayer());

  @Test
  void storesCachedByName() {
    rule.script(
            Snippets.SERVICES
                + """
            local opened = {}
            local function open(name)
              opened[name] = opened[name] or game:GetService("DataStoreService"):GetDataStore(name) -- expect: store-per-player
              return opened[name]
            end
            Players.PlayerAdded:Connect(function(p) open(("inv%d"):format(p.UserId)):GetAsync("Items") end)
            """)
        .verify();
  }

  @Test
  void storeForEachGuild() {
    rule.script(
            Snippets.SERVICES
                + """
            local function found()
              local id = game:GetService("HttpService"):GenerateGUID(false)
              game:GetService("DataStoreService"):GetDataStore("Guild_" .. id):SetAsync("Bank", 0) -- expect: store-per-player
            end
            workspace.Found.Event:Connect(found)
            """)
        .verify();
  }

  @Test
  void storeForEachDay() {
    rule.script(
            Snippets.SERVICES
                + """
            local log = game:GetService("DataStoreService"):GetDataStore("Log" .. os.date("%Y%m%d")) -- expect: store-per-player
            log:IncrementAsync("Starts")
            """)
        .verify();
  }

  @Test
  void openedUnderPcall() {
    rule.script(
            Snippets.SERVICES
                + """
            local service = game:GetService("DataStoreService")
            Players.PlayerAdded:Connect(function(p)
              local ok, own = pcall(service.GetDataStore, service, tostring(p.UserId)) -- expect: store-per-player
              own:GetAsync("Coins")
            end)
            """)
        .verify();
  }

  @Test
  void idAsTheScope() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerAdded:Connect(function(p)
              game:GetService("DataStoreService"):GetDataStore("Stats", tostring(p.UserId)):GetAsync("Coins")
            end)
            """)
        .verify();
  }

  @Test
  void weeklyLeaderboard() {
    rule.script(
            Snippets.SERVICES
                + """
            local week = os.time() // 604800
            game:GetService("DataStoreService"):GetOrderedDataStore("Wins" .. week):GetSortedAsync(false, 10)
            """)
        .verify();
  }

  @Test
  void clientPicksAmongKnownBoards() {
    rule.script(
            Snippets.SERVICES
                + """
            local BOARDS = { Wins = true, Kills = true }
            workspace.Top.OnServerInvoke = function(_, name)
              if not BOARDS[name] then return end
              return game:GetService("DataStoreService"):GetOrderedDataStore(name):GetSortedAsync(false, 10)
            end
            """)
        .verify();
  }

  @Test
  void storeForEachPlace() {
    rule.script(
            Snippets.SERVICES
                + """
            game:GetService("DataStoreService"):GetDataStore("World" .. game.PlaceId):GetAsync("Seed")
            """)
        .verify();
  }
}
