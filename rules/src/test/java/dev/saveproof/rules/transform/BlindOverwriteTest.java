package dev.saveproof.rules.transform;

import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class BlindOverwriteTest {
  private final RuleTester rule = RuleTester.of(new BlindOverwrite());

  @Test
  void loggingTheStoredValueIsNoCheck() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  store:UpdateAsync(player.UserId, function(old, info) -- expect: blind-overwrite
                    print("replacing", old)
                    return data, info and info:GetUserIds()
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void wrapperPassesTheValueToACallbackThatIgnoresIt() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  local function update(change)
                    store:UpdateAsync(player.UserId, function(old) return change(old) end) -- expect: blind-overwrite
                  end
                  update(function() return data end)
                end)
                """)
        .verify();
  }

  @Test
  void mergingIntoTheStoredValue() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  store:UpdateAsync(player.UserId, function(old)
                    old = old or {}
                    for field, value in data do old[field] = value end
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void comparingTheKeysVersion() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  store:UpdateAsync(player.UserId, function(_, info)
                    if info and info.Version ~= data.version then return nil end
                    return data
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void assertingTheLock() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  store:UpdateAsync(player.UserId, function(old)
                    assert(old.lock == game.JobId)
                    return data
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void lockInTheMetadata() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  store:UpdateAsync(player.UserId, function(_, info)
                    if info:GetMetadata().locked then return nil end
                    return data
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void storedValueGoesToMissingCode() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  store:UpdateAsync(player.UserId, function(old)
                    require(script.Parent.Missing).check(old)
                    return data
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void oneFindingForAllTheWritesOfASave() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  if ok then sessions[player] = data or { coins = 0 } end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  store:SetAsync(player.UserId, data) -- expect: blind-overwrite
                end)
                game:BindToClose(function()
                  for player, data in sessions do store:SetAsync(player.UserId, data) end
                end)
                """)
        .verify();
  }
}
