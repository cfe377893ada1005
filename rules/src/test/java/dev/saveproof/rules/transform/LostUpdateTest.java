package dev.saveproof.rules.transform;

import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class LostUpdateTest {
  private final RuleTester rule = RuleTester.of(new LostUpdate());

  @Test
  void readAtStartAndWrittenLater() {
    rule.script(
            SERVICES
                + """
                local banned = store:GetAsync("Banned") or {}
                game.ServerStorage.Ban.Event:Connect(function(userId)
                  banned[tostring(userId)] = true
                  store:SetAsync("Banned", banned) -- expect: lost-update
                end)
                """)
        .verify();
  }

  @Test
  void recordIsComparedThenSet() {
    rule.script(
            SERVICES
                + """
                game.ServerStorage.Finished.Event:Connect(function(score)
                  local ok, best = pcall(store.GetAsync, store, "Best")
                  if ok and score > (best or 0) then store:SetAsync("Best", score) end -- expect: lost-update
                end)
                """)
        .verify();
  }

  @Test
  void guildKeyThroughJson() {
    rule.script(
            SERVICES
                + """
                local Http = game:GetService("HttpService")
                game.ServerStorage.Donate.Event:Connect(function(guildId, amount)
                  local guild = Http:JSONDecode(store:GetAsync("guild_" .. guildId))
                  guild.bank += amount
                  store:SetAsync("guild_" .. guildId, Http:JSONEncode(guild)) -- expect: lost-update
                end)
                """)
        .verify();
  }

  @Test
  void guildOfAPlayer() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local key = "guild_" .. player:GetAttribute("Guild")
                  store:SetAsync(key, (store:GetAsync(key) or 0) + 1) -- expect: lost-update
                end)
                """)
        .verify();
  }

  @Test
  void throughARetryHelper() {
    rule.script(
            SERVICES
                + """
                local function try(request)
                  for _ = 1, 3 do
                    local ok, result = pcall(request)
                    if ok then return result end
                  end
                end
                Players.PlayerAdded:Connect(function(player)
                  local count = try(function() return store:GetAsync("Visits") end) or 0
                  try(function() store:SetAsync("Visits", count + 1) end) -- expect: lost-update
                end)
                """)
        .verify();
  }

  @Test
  void aPlayersOwnKey() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:SetAsync(player.UserId, (store:GetAsync(player.UserId) or 0) + 1)
                end)
                """)
        .verify();
  }

  @Test
  void theServersOwnKey() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:SetAsync(game.JobId, (store:GetAsync(game.JobId) or 0) + 1)
                end)
                """)
        .verify();
  }

  @Test
  void copiedToAnotherKey() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:SetAsync("Backup", store:GetAsync("Config"))
                end)
                """)
        .verify();
  }

  @Test
  void seedsAMissingKey() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  if store:GetAsync("Config") == nil then store:SetAsync("Config", { rate = 1 }) end
                end)
                """)
        .verify();
  }

  @Test
  void anotherPlayersMailboxIsShared() {
    rule.script(
            SERVICES
                +
"""
local function post(key)
  local box = store:GetAsync(key) or {}
  table.insert(box, os.time())
  return box
end
game.ReplicatedStorage.Gift.OnServerEvent:Connect(function(sender, target)
  store:SetAsync("in" .. target.UserId, post("in" .. target.UserId)) -- expect: lost-update
  store:SetAsync("out" .. sender.UserId, post("out" .. sender.UserId))
end)
""")
        .verify();
  }
}
