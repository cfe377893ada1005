package dev.saveproof.rules.lock;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class LockNotCheckedTest {
  private static final String METADATA_LOCK =
      Snippets.SERVICES
          + """
        local sessions = {}
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.UpdateAsync, store, player.UserId, function(stored, info)
            local tags = if info then info:GetMetadata() else {}
            if tags.server and os.time() - info.UpdatedTime / 1000 < 900 then return nil end
            return stored or { coins = 0 }, { player.UserId }, { server = game.JobId }
          end)
          if ok then sessions[player] = data end
        end)
        """;

  private final RuleTester rule = RuleTester.of(new LockNotChecked());

  @Test
  void aCheckedWriteIsSound() {
    rule.script(
            LockSnippets.CLAIM
                + LockSnippets.WRITE
                + LockSnippets.JOIN
                + LockSnippets.LEAVE
                + LockSnippets.CLOSE)
        .verify();
  }

  @Test
  void aWarningDoesNotStopTheWrite() {
    rule.script(
            LockSnippets.CLAIM
                + """
        Players.PlayerAdded:Connect(claim)
        Players.PlayerRemoving:Connect(function(player)
          local session = sessions[player]
          if not session then return end
          pcall(store.UpdateAsync, store, player.UserId, function(current) -- expect: lock-not-checked
            if current.lock.id ~= session.id then warn("lost the lock") end
            return { data = session.data }
          end)
        end)
        """)
        .verify();
  }

  @Test
  void anyLockIsNotThisServersLock() {
    rule.script(
            LockSnippets.CLAIM
                + """
        Players.PlayerAdded:Connect(claim)
        Players.PlayerRemoving:Connect(function(player)
          local session = sessions[player]
          if not session then return end
          pcall(store.UpdateAsync, store, player.UserId, function(current) -- expect: lock-not-checked
            if not current.lock then return nil end
            return { data = session.data }
          end)
        end)
        """)
        .verify();
  }

  @Test
  void keepingTheOtherServersLockStillReplacesItsData() {
    rule.script(
            LockSnippets.CLAIM
                + """
        Players.PlayerAdded:Connect(claim)
        Players.PlayerRemoving:Connect(function(player)
          local session = sessions[player]
          if not session then return end
          pcall(store.UpdateAsync, store, player.UserId, function(current) -- expect: lock-not-checked
            current.data = session.data
            if current.lock.id == session.id then current.lock = nil end
            return current
          end)
        end)
        """)
        .verify();
  }

  @Test
  void returningTheRecordUntouchedIsACheck() {
    rule.script(
            LockSnippets.CLAIM
                + """
        Players.PlayerAdded:Connect(claim)
        Players.PlayerRemoving:Connect(function(player)
          local session = sessions[player]
          if not session then return end
          pcall(store.UpdateAsync, store, player.UserId, function(current)
            if current.lock.id == session.id then
              current.data, current.lock = session.data, nil
            end
            return current
          end)
        end)
        """)
        .verify();
  }

  @Test
  void throwingIsACheck() {
    rule.script(
            LockSnippets.CLAIM
                + """
        Players.PlayerAdded:Connect(claim)
        Players.PlayerRemoving:Connect(function(player)
          local session = sessions[player]
          if not session then return end
          pcall(store.UpdateAsync, store, player.UserId, function(current)
            assert(current.lock and current.lock.id == session.id, "lost the lock")
            return { data = session.data }
          end)
        end)
        """)
        .verify();
  }

  @Test
  void aShutdownWriteNeedsItsOwnCheck() {
    rule.script(
            LockSnippets.CLAIM
                + LockSnippets.WRITE
                + LockSnippets.JOIN
                + LockSnippets.LEAVE
                + """
        game:BindToClose(function()
          for player, session in sessions do
            pcall(store.SetAsync, store, player.UserId, { data = session.data }) -- expect: lock-not-checked
          end
        end)
        """)
        .verify();
  }

  @Test
  void aGiftToAnOfflinePlayerHoldsNoLock() {
    rule.script(
            LockSnippets.CLAIM
                + LockSnippets.WRITE
                + LockSnippets.JOIN
                + LockSnippets.LEAVE
                + """
        game.ServerStorage.Gift.Event:Connect(function(userId)
          pcall(store.UpdateAsync, store, userId, function(current)
            current.gifts = (current.gifts or 0) + 1
            return current
          end)
        end)
        """)
        .verify();
  }

  @Test
  void aWriteThatIgnoresTheMetadataIsUnchecked() {
    rule.script(
            METADATA_LOCK
                + """
        Players.PlayerRemoving:Connect(function(player)
          pcall(store.UpdateAsync, store, player.UserId, function() -- expect: lock-not-checked
            return sessions[player], { player.UserId }, {}
          end)
        end)
        """)
        .verify();
  }

  @Test
  void aWriteThatAsksTheMetadataIsChecked() {
    rule.script(
            METADATA_LOCK
                + """
        Players.PlayerRemoving:Connect(function(player)
          pcall(store.UpdateAsync, store, player.UserId, function(_, info)
            if info:GetMetadata().server ~= game.JobId then return nil end
            return sessions[player], { player.UserId }, {}
          end)
        end)
        """)
        .verify();
  }

  @Test
  void askingTheMemoryStoreFirstIsACheck() {
    rule.script(LockSnippets.MEMORY_LOCK + "Players.PlayerRemoving:Connect(save)").verify();
  }

  @Test
  void aMemoryStoreLockHasToBeAskedToo() {
    rule.script(
            LockSnippets.MEMORY_LOCK
                + """
        Players.PlayerRemoving:Connect(function(player)
          if sessions[player] then
            pcall(store.SetAsync, store, player.UserId, sessions[player]) -- expect: lock-not-checked
          end
        end)
        """)
        .verify();
  }

  @Test
  void theLockCanChangeHandsAfterAPlainRead() {
    rule.script(
            LockSnippets.CLAIM
                + """
        Players.PlayerAdded:Connect(claim)
        Players.PlayerRemoving:Connect(function(player)
          local session = sessions[player]
          if not session or store:GetAsync(player.UserId).lock.id ~= session.id then return end
          store:SetAsync(player.UserId, { data = session.data }) -- expect: lock-not-checked
        end)
        """)
        .verify();
  }
}
