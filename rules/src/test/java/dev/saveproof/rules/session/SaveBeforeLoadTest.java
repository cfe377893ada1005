package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.LEAVE;
import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SAVE;
import static dev.saveproof.rules.Snippets.SERVICES;
import static dev.saveproof.rules.Snippets.STATS;
import static dev.saveproof.rules.Snippets.TABLE_SAVE;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class SaveBeforeLoadTest {
  private final RuleTester rule = RuleTester.of(new SaveBeforeLoad());

  @Test
  void leaderstatsMadeBeforeTheRead() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  coins.Value = store:GetAsync(player.UserId) or 0 -- expect: save-before-load
                end)
                Players.PlayerRemoving:Connect(save)
                """)
        .verify();
  }

  @Test
  void attributeWithAFallback() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, gems = pcall(store.GetAsync, store, player.UserId) -- expect: save-before-load
                  player:SetAttribute("Failed", not ok)
                  if ok then player:SetAttribute("Gems", gems or 0) end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if player:GetAttribute("Failed") then return end
                  store:SetAsync(player.UserId, player:GetAttribute("Gems") or 0)
                end)
                """)
        .verify();
  }

  @Test
  void attributeWithoutAFallbackIsNeverStored() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  player:SetAttribute("Gems", store:GetAsync(player.UserId) or 0)
                end)
                Players.PlayerRemoving:Connect(function(player)
                  pcall(store.SetAsync, store, player.UserId, player:GetAttribute("Gems"))
                end)
                """)
        .verify();
  }

  @Test
  void loaderThatIsCalledTwiceAndAllowsForNoStore() {
    rule.script(
            TABLE_SAVE
                + """
                local function load(player)
                  if workspace:GetAttribute("Online") then
                    sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                  else
                    sessions[player] = { coins = 0 }
                  end
                end
                Players.PlayerAdded:Connect(function(player)
                  load(player)
                  load(player)
                end)
                """)
        .verify();
  }

  @Test
  void loadInAPromise() {
    rule.script(
            TABLE_SAVE
                + PROMISE
                + """
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = { coins = 0 }
                  Promise.try(function()
                    return store:GetAsync(player.UserId) -- expect: save-before-load
                  end):andThen(function(data)
                    sessions[player] = data or sessions[player]
                  end):catch(function()
                    sessions[player] = nil
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void entryMadeWhenThePromiseResolves() {
    rule.script(
            TABLE_SAVE
                + PROMISE
                + """
                Players.PlayerAdded:Connect(function(player)
                  Promise.new(function(resolve)
                    resolve(store:GetAsync(player.UserId))
                  end):andThen(function(data)
                    sessions[player] = data or { coins = 0 }
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void leaveHandlerWaitsForTheLoad() {
    rule.script(
            SERVICES
                + SAVE
                + """
                local loading = {}
                Players.PlayerAdded:Connect(function(player)
                  sessions[player], loading[player] = { coins = 0 }, true
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  sessions[player] = if ok then data or sessions[player] else nil
                  loading[player] = nil
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local deadline = os.clock() + 20
                  while loading[player] and os.clock() < deadline do task.wait() end
                  save(player)
                end)
                """)
        .verify();
  }

  @Test
  void leaveHandlerSkipsThoseStillLoading() {
    rule.script(
            SERVICES
                + SAVE
                + """
                local loading = {}
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = { coins = 0 }
                  table.insert(loading, player)
                  sessions[player] = store:GetAsync(player.UserId) or sessions[player]
                  table.remove(loading, table.find(loading, player))
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if not table.find(loading, player) then save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void handlerConnectedOnlyAfterTheLoad() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  coins.Value = store:GetAsync(player.UserId) or 0
                  player.AncestryChanged:Connect(function() save(player) end)
                end)
                """)
        .verify();
  }

  @Test
  void handlerConnectedBeforeTheLoad() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  player.Destroying:Connect(function() save(player) end)
                  coins.Value = store:GetAsync(player.UserId) or 0 -- expect: save-before-load
                end)
                """)
        .verify();
  }

  @Test
  void getterThatMakesTheEntryOnLeave() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                local function get(player)
                  sessions[player] = sessions[player] or { coins = 0 }
                  return sessions[player]
                end
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = store:GetAsync(player.UserId) -- expect: save-before-load
                end)
                Players.PlayerRemoving:Connect(function(player)
                  store:UpdateAsync(player.UserId, function() return get(player) end)
                end)
                """)
        .verify();
  }

  @Test
  void stateMadeByAnotherJoinHandler() {
    rule.script(
            SERVICES
                + SAVE
                + LEAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = { coins = 0 }
                end)
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: save-before-load
                  sessions[player] = if ok then data or sessions[player] else nil
                end)
                """)
        .verify();
  }

  @Test
  void flagRaisedBesideTheSpawnedLoad() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(player)
                  local coins = addStats(player)
                  task.spawn(function()
                    coins.Value = store:GetAsync(player.UserId) or 0 -- expect: save-before-load
                  end)
                  player:SetAttribute("Loaded", true)
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if player:GetAttribute("Loaded") then save(player) end
                end)
                """)
        .verify();
  }

  @Test
  void stateThatOnlyRulesOutFailure() {
    rule.script(
            SERVICES
                + """
                local S = { cache = {}, state = {} }
                function S:load(p)
                  self.cache[p.UserId] = { c = 0 }
                  self.state[p.UserId] = "loading"
                  local ok, d = pcall(store.GetAsync, store, p.UserId) -- expect: save-before-load
                  self.state[p.UserId] = ok and "ready" or "failed"
                  if ok and d then self.cache[p.UserId] = d end
                end
                function S:save(p)
                  if self.state[p.UserId] == "failed" then return end
                  local tries = 0
                  repeat
                    tries += 1
                    local ok = pcall(store.UpdateAsync, store, p.UserId, function() return self.cache[p.UserId] end)
                    if not ok then task.wait(1) end
                  until ok or tries >= 3
                end
                Players.PlayerAdded:Connect(function(p) S:load(p) end)
                Players.PlayerRemoving:Connect(function(p) task.spawn(S.save, S, p) end)
                """)
        .verify();
  }

  @Test
  void writeThatKeepsTheHigherValue() {
    rule.script(
            STATS
                + """
                Players.PlayerAdded:Connect(function(p)
                  local coins = addStats(p)
                  coins.Value = store:GetAsync(p.UserId) or 0
                end)
                Players.PlayerRemoving:Connect(function(p)
                  local best = p.leaderstats.Coins.Value
                  store:UpdateAsync(p.UserId, function(old) return math.max(old or 0, best) end)
                end)
                """)
        .verify();
  }

  @Test
  void statsMadeByAnotherScript() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(p)
                  local coins = p:WaitForChild("leaderstats"):WaitForChild("Coins")
                  local ok, v = pcall(store.GetAsync, store, p.UserId) -- expect: save-before-load
                  if ok then coins.Value = v or 0 else p:SetAttribute("Bad", true) end
                end)
                Players.PlayerRemoving:Connect(function(p)
                  if not p:GetAttribute("Bad") then store:SetAsync(p.UserId, p.leaderstats.Coins.Value) end
                end)
                """)
        .verify();
  }

  @Test
  void leaveChainedToTheLoadsPromise() {
    rule.script(
            SERVICES
                + PROMISE
                + """
                local loads = {}
                Players.PlayerAdded:Connect(function(p)
                  loads[p] = Promise.try(function() return store:GetAsync(p.UserId) or {c=0} end)
                end)
                Players.PlayerRemoving:Connect(function(p)
                  loads[p]:andThen(function(d) store:SetAsync(p.UserId, d) end)
                end)
                """)
        .verify();
  }
}
