package dev.saveproof.rules.lock;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class MissingSessionLockTest {
  private final RuleTester rule = RuleTester.of(new MissingSessionLock());

  @Test
  void aPlainReadTakesNoLock() {
    rule.script(Snippets.mark(Snippets.SESSIONS, "GetAsync", "expect: missing-session-lock"))
        .verify();
  }

  @Test
  void anOwnerThatNobodyLooksAtIsNoLock() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.UpdateAsync, store, player.UserId, function(stored) -- expect: missing-session-lock
            stored = stored or { coins = 0 }
            stored.owner, stored.since = game.JobId, os.time()
            return stored
          end)
          if ok and data then sessions[player] = data else player:Kick() end
        end)
        """)
        .verify();
  }

  @Test
  void anOwnerThatIsOnlyLoggedIsNoLock() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.UpdateAsync, store, player.UserId, function(stored) -- expect: missing-session-lock
            stored = stored or { coins = 0 }
            if stored.owner and stored.owner ~= game.JobId then warn("hopped") end
            stored.owner = game.JobId
            return stored
          end)
          if ok and data then sessions[player] = data else player:Kick() end
        end)
        """)
        .verify();
  }

  @Test
  void aDailyRewardAndAnIdAreNoLock() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.UpdateAsync, store, player.UserId, function(stored) -- expect: missing-session-lock
            stored = stored or { coins = 0 }
            stored.id = stored.id or game:GetService("HttpService"):GenerateGUID()
            if os.time() - (stored.rewarded or 0) > 86400 then
              stored.coins, stored.rewarded = stored.coins + 5, os.time()
            end
            return stored
          end)
          if ok and data then sessions[player] = data else player:Kick() end
        end)
        """)
        .verify();
  }

  @Test
  void aLockWhoseRefusalIsIgnoredIsNoLock() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local locked = pcall(store.UpdateAsync, store, `lock_{player.UserId}`, function(owner)
            return if owner then nil else game.JobId
          end)
          if not locked then return player:Kick() end
          local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: missing-session-lock
          if ok then sessions[player] = data or { coins = 0 } end
        end)
        """)
        .verify();
  }

  @Test
  void aRegistryOfWhereEachPlayerIsIsNoLock() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        local whereabouts = game:GetService("MemoryStoreService"):GetHashMap("Whereabouts")
        Players.PlayerAdded:Connect(function(player)
          pcall(whereabouts.SetAsync, whereabouts, tostring(player.UserId), game.JobId, 600)
          local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: missing-session-lock
          if ok then sessions[player] = data or { coins = 0 } end
        end)
        """)
        .verify();
  }

  @Test
  void aGuidInTheRecordIsALock() {
    rule.script(LockSnippets.CLAIM + LockSnippets.WRITE + LockSnippets.JOIN + LockSnippets.LEAVE)
        .verify();
  }

  @Test
  void aFlagInTheRecordIsALock() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.UpdateAsync, store, player.UserId, function(stored)
            stored = stored or { coins = 0 }
            if stored.inUse then return nil end
            stored.inUse = true
            return stored
          end)
          if ok and data then sessions[player] = data else player:Kick() end
        end)
        """)
        .verify();
  }

  @Test
  void aTimeInTheRecordIsALock() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.UpdateAsync, store, player.UserId, function(stored)
            stored = stored or { coins = 0 }
            if stored.heldUntil and stored.heldUntil > os.time() then return nil end
            stored.heldUntil = os.time() + 600
            return stored
          end)
          if ok and data then sessions[player] = data else player:Kick() end
        end)
        """)
        .verify();
  }

  @Test
  void throwingIsARefusal() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.UpdateAsync, store, player.UserId, function(stored)
            stored = stored or { coins = 0 }
            assert(not stored.owner, "in use")
            stored.owner = game.JobId
            return stored
          end)
          if ok and data then sessions[player] = data else player:Kick() end
        end)
        """)
        .verify();
  }

  @Test
  void aLockThatOnlyReturningPlayersTakeIsALock() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.UpdateAsync, store, player.UserId, function(stored)
            if not stored then return { coins = 0 } end
            if stored.owner then return nil end
            stored.owner = game.JobId
            return stored
          end)
          if ok and data then sessions[player] = data else player:Kick() end
        end)
        """)
        .verify();
  }

  @Test
  void aMemoryStoreEntryIsALock() {
    rule.script(LockSnippets.MEMORY_LOCK + "Players.PlayerRemoving:Connect(save)").verify();
  }

  @Test
  void aRecordThatIsReturnedAsItWasIsARefusal() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        Players.PlayerAdded:Connect(function(player)
          for attempt = 1, 10 do
            local ok, data = pcall(store.UpdateAsync, store, player.UserId, function(stored)
              stored = stored or { coins = 0 }
              stored.owner = stored.owner or game.JobId
              return stored
            end)
            if ok and data.owner == game.JobId then
              sessions[player] = data
              return
            end
            task.wait(3)
          end
        end)
        """)
        .verify();
  }

  @Test
  void aKeyOfItsOwnThatIsPolledIsALock() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
        local locks = game:GetService("DataStoreService"):GetDataStore("Locks")
        Players.PlayerAdded:Connect(function(player)
          while locks:GetAsync(player.UserId) do task.wait(5) end
          locks:SetAsync(player.UserId, true)
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if ok then sessions[player] = data or { coins = 0 } end
        end)
        """)
        .verify();
  }

  @Test
  void aLockThatAnotherJoinHandlerTakesCounts() {
    rule.script(
            Snippets.SESSIONS
                + """
        local locks = game:GetService("DataStoreService"):GetDataStore("Locks")
        Players.PlayerAdded:Connect(function(player)
          local owner = locks:UpdateAsync(player.UserId, function(current) return current or game.JobId end)
          if owner ~= game.JobId then player:Kick() end
        end)
        """)
        .verify();
  }

  @Test
  void aLockIsFoundThroughPromisesAndMethods() {
    rule.script(
            Snippets.SERVICES
                + Snippets.PROMISE
                + """
        local Profile = {}
        Profile.__index = Profile
        local profiles = {}
        function Profile:update(change)
          return Promise.new(function(resolve, reject)
            local result = store:UpdateAsync(self.key, change)
            if result then resolve(result) else reject("locked") end
          end)
        end
        Players.PlayerAdded:Connect(function(player)
          local profile = setmetatable({ key = `p{player.UserId}` }, Profile)
          profile:update(function(stored)
            if stored and stored.server and os.time() - stored.at < 900 then return nil end
            return { data = if stored then stored.data else { coins = 0 }, server = game.JobId, at = os.time() }
          end):andThen(function(record)
            profile.data = record.data
            profiles[player] = profile
          end):catch(function() player:Kick() end)
        end)
        Players.PlayerRemoving:Connect(function(player)
          local profile = profiles[player]
          if profile then profile:update(function() return { data = profile.data } end) end
        end)
        """)
        .verify();
  }

  @Test
  void takingOverAndStoppingTheOldServersWritesIsALock() {
    rule.script(
            Snippets.SERVICES
                + "local sessions = {}\n"
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.UpdateAsync, store, player.UserId, function(stored)
            stored = stored or { coins = 0 }
            stored.owner = game.JobId
            return stored
          end)
          if ok and data then sessions[player] = data else player:Kick() end
        end)
        """
                + """
        Players.PlayerRemoving:Connect(function(player)
          pcall(store.UpdateAsync, store, player.UserId, function(stored)
            return if stored.owner == game.JobId then sessions[player] else nil
          end)
        end)
        """)
        .verify();
  }

  @Test
  void lockThatIsATableAndNeverExpires() {
    rule.script(
            Snippets.TABLE_SAVE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.UpdateAsync, store, player.UserId, function(stored)
                    stored = stored or {}
                    if stored.lock and stored.lock.server ~= game.JobId then return nil end
                    stored.lock = { server = game.JobId }
                    return stored
                  end)
                  if ok and data then sessions[player] = data else player:Kick() end
                end)
                """)
        .verify();
  }
}
