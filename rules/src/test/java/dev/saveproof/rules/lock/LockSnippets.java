package dev.saveproof.rules.lock;

import dev.saveproof.rules.Snippets;

/** Games with a session lock, in parts. */
final class LockSnippets {
  /** Defines {@code sessions} and a {@code claim} whose lock, a GUID, lasts five minutes. */
  static final String CLAIM =
      Snippets.SERVICES
          + """
        local sessions = {}
        local function claim(player)
          local id = game:GetService("HttpService"):GenerateGUID(false)
          local ok, record = pcall(store.UpdateAsync, store, player.UserId, function(stored)
            stored = stored or { data = { coins = 0 } }
            if stored.lock and DateTime.now().UnixTimestampMillis - stored.lock.at < 300000 then
              return nil
            end
            stored.lock = { id = id, at = DateTime.now().UnixTimestampMillis }
            return stored
          end)
          if not ok or not record then return player:Kick("Please rejoin.") end
          sessions[player] = { id = id, data = record.data }
        end
        """;

  /** Defines a {@code write} that checks that lock, and renews or releases it. */
  static final String WRITE =
      """
        local function write(player, isLast)
          local session = sessions[player]
          if not session then return end
          if isLast then sessions[player] = nil end
          pcall(store.UpdateAsync, store, player.UserId, function(current)
            if not current.lock or current.lock.id ~= session.id then return nil end
            local lock = { id = session.id, at = DateTime.now().UnixTimestampMillis }
            return { data = session.data, lock = if isLast then nil else lock }
          end)
        end
        local function finish(player) write(player, true) end
        """;

  static final String JOIN =
      """
        Players.PlayerAdded:Connect(function(player)
          claim(player)
          if not player:IsDescendantOf(Players) then finish(player) end
        end)
        """;

  static final String LEAVE = "Players.PlayerRemoving:Connect(finish)\n";

  static final String CLOSE =
      """
        game:BindToClose(function()
          for player in sessions do task.spawn(finish, player) end
          task.wait(20)
        end)
        """;

  /** A plain save behind a lock that a memory store keeps for two minutes. Nothing is connected. */
  static final String MEMORY_LOCK =
      Snippets.SERVICES
          + """
        local locks = game:GetService("MemoryStoreService"):GetHashMap("Locks")
        local sessions = {}
        local function hold(player)
          local ok, owner = pcall(locks.UpdateAsync, locks, tostring(player.UserId), function(current)
            return if current == nil or current == game.JobId then game.JobId else nil
          end, 120)
          return ok and owner == game.JobId
        end
        local function load(player)
          if not hold(player) then return player:Kick("Please rejoin.") end
          local ok, data = pcall(store.GetAsync, store, player.UserId)
          if not player.Parent then return locks:RemoveAsync(tostring(player.UserId)) end
          if ok then sessions[player] = data or { coins = 0 } end
        end
        Players.PlayerAdded:Connect(load)
        local function save(player)
          if sessions[player] and hold(player) then
            pcall(store.SetAsync, store, player.UserId, sessions[player])
          end
        end
        """;

  private LockSnippets() {}
}
