package dev.saveproof.rules.layout;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class KeyPerRevisionTest {
  private final RuleTester rule = RuleTester.of(new KeyPerRevision());

  @Test
  void backupInAnEnvelope() {
    rule.script(
            Snippets.SESSIONS
                + """
            local backups = game:GetService("DataStoreService"):GetDataStore("Backups")
            while task.wait(600) do
              for player, data in sessions do
                local key = `{player.UserId}/{DateTime.now().UnixTimestampMillis}`
                pcall(backups.SetAsync, backups, key, { data = table.clone(data) }) -- expect: key-per-revision
              end
            end
            """)
        .verify();
  }

  @Test
  void numberFromAnotherRequest() {
    rule.script(
            Snippets.SESSIONS
                + """
            Players.PlayerRemoving:Connect(function(player)
              local number = store:IncrementAsync("count_" .. player.UserId)
              store:SetAsync(player.UserId .. "_v" .. number, sessions[player]) -- expect: key-per-revision
            end)
            """)
        .verify();
  }

  @Test
  void counterInATable() {
    rule.script(
            Snippets.SESSIONS
                + """
            local revisions = {}
            Players.PlayerRemoving:Connect(function(player)
              revisions[player] = (revisions[player] or 0) + 1
              store:UpdateAsync(player.UserId .. "_" .. revisions[player], function() return sessions[player] end) -- expect: key-per-revision
            end)
            """)
        .verify();
  }

  @Test
  void newestKeyIsLookedUpOnJoin() {
    rule.script(
            Snippets.SERVICES
                + """
            local times = game:GetService("DataStoreService"):GetOrderedDataStore("Times")
            Players.PlayerAdded:Connect(function(player)
              player:SetAttribute("Coins", store:GetAsync(player.UserId .. "_" .. times:GetAsync(player.UserId)))
            end)
            Players.PlayerRemoving:Connect(function(player)
              local now = os.time()
              store:SetAsync(player.UserId .. "_" .. now, player:GetAttribute("Coins")) -- expect: key-per-revision
              times:SetAsync(player.UserId, now)
            end)
            """)
        .verify();
  }

  @Test
  void logEntry() {
    rule.script(
            Snippets.SESSIONS
                + """
            workspace.Trade.Event:Connect(function(player, item)
              store:SetAsync("trade_" .. player.UserId .. os.time(), { item = item, coins = sessions[player].coins })
            end)
            """)
        .verify();
  }

  @Test
  void recordOfTheDay() {
    rule.script(
            Snippets.SESSIONS
                + """
            Players.PlayerAdded:Connect(function(player)
              local key = "daily_" .. player.UserId .. os.date("%j")
              local quests = store:GetAsync(key) or {}
              store:SetAsync(key, quests)
            end)
            """)
        .verify();
  }

  @Test
  void saveSlots() {
    rule.script(
            Snippets.SESSIONS
                + """
            workspace.Slot.Event:Connect(function(player)
              for slot = 0, 2 do store:SetAsync(player.UserId .. "_" .. slot + 1, sessions[player]) end
            end)
            """)
        .verify();
  }

  @Test
  void aRecordThatTheScriptKeeps() {
    rule.script(
            Snippets.SERVICES
                +
"""
local world, lines, count = { trees = 0 }, {}, 0
while task.wait(600) do
  count += 1
  store:SetAsync("world_" .. count, world) -- expect: key-per-revision
  store:SetAsync("log_" .. os.time(), lines)
end
""")
        .verify();
  }
}
