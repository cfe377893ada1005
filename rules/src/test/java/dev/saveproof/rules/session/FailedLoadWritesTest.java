package dev.saveproof.rules.session;

import static dev.saveproof.rules.Snippets.JOIN;
import static dev.saveproof.rules.Snippets.SAVE;
import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

/** Whether a later write really replaces the stored record with the defaults. */
class FailedLoadWritesTest {

  private final RuleTester rule = RuleTester.of(new DefaultOnFailedLoad());

  @Test
  void writingNilThrows() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                """
                + JOIN
                + """
                Players.PlayerRemoving:Connect(function(player)
                  pcall(store.SetAsync, store, player.UserId, sessions[player])
                end)
                """)
        .verify();
  }

  @Test
  void flagInsideTheDefaults() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  sessions[player] = if ok then data or { coins = 0 } else { coins = 0, temporary = true }
                end)
                Players.PlayerRemoving:Connect(function(player)
                  pcall(store.UpdateAsync, store, player.UserId, function()
                    if sessions[player].temporary then return nil end
                    return sessions[player]
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void transformCopiesTheFieldsOverTheRecord() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  sessions[player] = ok and data or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(function(player)
                  pcall(store.UpdateAsync, store, player.UserId, function(old)
                    old = old or {}
                    for field, value in sessions[player] do old[field] = value end
                    return old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void transformKeepsTheBetterScore() {
    rule.script(
            SERVICES
                + """
                local best = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, stage = pcall(store.GetAsync, store, player.UserId)
                  best[player] = ok and stage or 1
                end)
                Players.PlayerRemoving:Connect(function(player)
                  pcall(store.UpdateAsync, store, player.UserId, function(old)
                    return math.max(old or 1, best[player])
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void transformChecksTheSessionLock() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, record = pcall(store.UpdateAsync, store, player.UserId, function(old)
                    return { data = old and old.data, lock = game.JobId }
                  end)
                  sessions[player] = ok and record.data or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(function(player)
                  pcall(store.UpdateAsync, store, player.UserId, function(old)
                    if not old or old.lock ~= game.JobId then return nil end
                    return { data = sessions[player] }
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void transformChecksTheRevision() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  sessions[player] = ok and data or { coins = 0, revision = 0 }
                end)
                Players.PlayerRemoving:Connect(function(player)
                  local data = sessions[player]
                  pcall(store.UpdateAsync, store, player.UserId, function(old)
                    if old and old.revision ~= data.revision then return nil end
                    data.revision += 1
                    return data
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void schemaVersionCheckIsNoGuard() {
    rule.script(
            SERVICES
                + """
                local sessions, VERSION = {}, 3
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  sessions[player] = ok and data or { coins = 0, version = VERSION }
                end)
                Players.PlayerRemoving:Connect(function(player)
                  pcall(store.UpdateAsync, store, player.UserId, function(old)
                    if old and old.version > sessions[player].version then return nil end
                    return sessions[player]
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void emptyTableIsNeverSaved() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  sessions[player] = {}
                  sessions[player] = store:GetAsync(player.UserId) or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if next(sessions[player]) ~= nil then store:SetAsync(player.UserId, sessions[player]) end
                end)
                """)
        .verify();
  }

  @Test
  void onlyTheGainIsAdded() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, total = pcall(store.GetAsync, store, player.UserId)
                  sessions[player] = { total = ok and total or 0, gained = 0 }
                end)
                Players.PlayerRemoving:Connect(function(player)
                  pcall(store.IncrementAsync, store, player.UserId, sessions[player].gained)
                  pcall(store.UpdateAsync, store, player.UserId, function(old) return (old or 0) + sessions[player].gained end)
                end)
                """)
        .verify();
  }

  @Test
  void defaultsGoToAnotherKey() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, "save_" .. player.UserId)
                  sessions[player] = { data = ok and data or {}, key = (ok and "save_" or "rescue_") .. player.UserId }
                end)
                Players.PlayerRemoving:Connect(function(player)
                  pcall(store.SetAsync, store, sessions[player].key, sessions[player].data)
                end)
                """)
        .verify();
  }

  @Test
  void writeQueuedForAWorker() {
    rule.script(
            SERVICES
                + """
                local sessions, queue = {}, {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: default-on-failed-load
                  sessions[player] = ok and data or { coins = 0 }
                end)
                Players.PlayerRemoving:Connect(function(player)
                  table.insert(queue, { key = player.UserId, data = sessions[player] })
                end)
                while task.wait(1) do
                  local job = table.remove(queue, 1)
                  if job then pcall(store.SetAsync, store, job.key, job.data) end
                end
                """)
        .verify();
  }

  @Test
  void writeQueuedOnlyForLoadedPlayers() {
    rule.script(
            SERVICES
                + """
                local sessions, queue = {}, {}
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  sessions[player] = { data = ok and data or { coins = 0 }, loaded = ok }
                end)
                Players.PlayerRemoving:Connect(function(player)
                  if sessions[player].loaded then queue[player.UserId] = sessions[player].data end
                end)
                while task.wait(1) do
                  for id, data in queue do pcall(store.SetAsync, store, id, data) end
                end
                """)
        .verify();
  }

  @Test
  void saveThatNothingCalls() {
    rule.script(
            SERVICES
                + SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId)
                  sessions[player] = ok and data or { coins = 0 }
                end)
                """)
        .verify();
  }
}
