package dev.saveproof.rules.lock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class LockNotReleasedTest {
  private final RuleTester rule = RuleTester.of(new LockNotReleased());

  @Test
  void everyWayOutLetsGo() {
    rule.script(
            LockSnippets.CLAIM
                + LockSnippets.WRITE
                + LockSnippets.JOIN
                + LockSnippets.LEAVE
                + LockSnippets.CLOSE)
        .verify();
  }

  @Test
  void aLeaveSaveThatRenewsKeepsTheLock() {
    assertThat(
            rule.script(
                    LockSnippets.CLAIM
                        + LockSnippets.WRITE
                        + LockSnippets.JOIN
                        + LockSnippets.CLOSE
                        + "Players.PlayerRemoving:Connect(function(player) write(player) end) -- expect: lock-not-released")
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("when the player leaves, so no server lets the player in for 300 seconds");
  }

  @Test
  void skippingAnUnchangedSaveKeepsTheLock() {
    assertThat(
            rule.script(
                    LockSnippets.CLAIM
                        + LockSnippets.WRITE
                        + LockSnippets.JOIN
                        + LockSnippets.CLOSE
                        + """
        local dirty = {}
        game.ReplicatedStorage.Earn.OnServerEvent:Connect(function(player) dirty[player] = true end)
        Players.PlayerRemoving:Connect(function(player) -- expect: lock-not-released
          if dirty[player] then finish(player) end
        end)
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("nothing to save");
  }

  @Test
  void aShutdownSaveThatRenewsKeepsTheLock() {
    assertThat(
            rule.script(
                    LockSnippets.CLAIM
                        + LockSnippets.WRITE
                        + LockSnippets.JOIN
                        + LockSnippets.LEAVE
                        + """
        game:BindToClose(function() -- expect: lock-not-released
          for player in sessions do write(player, false) end
        end)
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("shuts down");
  }

  @Test
  void aShutdownThatWaitsForTheLeaveSavesLetsGo() {
    rule.script(
            LockSnippets.CLAIM
                + LockSnippets.WRITE
                + LockSnippets.JOIN
                + LockSnippets.LEAVE
                + """
        game:BindToClose(function()
          while next(sessions) do task.wait() end
        end)
        """)
        .verify();
  }

  @Test
  void aPlayerWhoLeavesDuringTheLoadIsForgotten() {
    assertThat(
            rule.script(
                    Snippets.mark(
                            LockSnippets.CLAIM, "local ok, record", "expect: lock-not-released")
                        + LockSnippets.WRITE
                        + LockSnippets.LEAVE
                        + LockSnippets.CLOSE
                        + "Players.PlayerAdded:Connect(claim)")
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("during the load");
  }

  @Test
  void aLeaveHandlerMayWaitForTheLoad() {
    rule.script(
            LockSnippets.CLAIM
                + LockSnippets.WRITE
                + LockSnippets.CLOSE
                + """
        local loading = {}
        Players.PlayerAdded:Connect(function(player)
          loading[player] = true
          claim(player)
          loading[player] = nil
        end)
        Players.PlayerRemoving:Connect(function(player)
          while loading[player] do task.wait() end
          finish(player)
        end)
        """)
        .verify();
  }

  @Test
  void aLeaveHandlerMayLeaveWordForTheLoad() {
    rule.script(
            LockSnippets.CLAIM
                + LockSnippets.WRITE
                + LockSnippets.CLOSE
                + """
        local gone = {}
        Players.PlayerAdded:Connect(function(player)
          claim(player)
          if gone[player] then finish(player) end
        end)
        Players.PlayerRemoving:Connect(function(player)
          gone[player] = true
          finish(player)
        end)
        """)
        .verify();
  }

  @Test
  void aJoinMayOutlastTheStayAndLetGoThen() {
    rule.script(
            LockSnippets.CLAIM
                + LockSnippets.WRITE
                + LockSnippets.CLOSE
                + """
        Players.PlayerAdded:Connect(function(player)
          claim(player)
          while player.Parent do task.wait(1) end
          finish(player)
        end)
        """)
        .verify();
  }

  @Test
  void aJoinMayWaitForItsPlayerToGo() {
    rule.script(
            LockSnippets.CLAIM
                + LockSnippets.WRITE
                + LockSnippets.CLOSE
                + """
        Players.PlayerAdded:Connect(function(player)
          claim(player)
          if player.Parent then player.AncestryChanged:Wait() end
          finish(player)
        end)
        """)
        .verify();
  }

  @Test
  void aLockWithoutATimeNeverGoesStale() {
    assertThat(
            rule.script(
                    Snippets.SERVICES
                        + """
        local sessions = {}
        local function finish(player)
          local data = sessions[player]
          sessions[player] = nil
          if data then pcall(store.SetAsync, store, player.UserId, { coins = data.coins }) end
        end
        Players.PlayerAdded:Connect(function(player)
          local ok, data = pcall(store.UpdateAsync, store, player.UserId, function(stored)
            stored = stored or { coins = 0 }
            if stored.owner then return nil end -- expect: lock-not-released
            stored.owner = game.JobId
            return stored
          end)
          if ok then sessions[player] = data end
          if not player.Parent then finish(player) end
        end)
        """
                        + LockSnippets.LEAVE
                        + LockSnippets.CLOSE)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("never goes stale");
  }

  @Test
  void aLockThatIsTakenByForceAfterSomeTriesIsNotForEver() {
    rule.script(
            Snippets.SERVICES
                + """
        local sessions = {}
        local function finish(player)
          local data = sessions[player]
          sessions[player] = nil
          if data then pcall(store.SetAsync, store, player.UserId, { coins = data.coins }) end
        end
        Players.PlayerAdded:Connect(function(player)
          for attempt = 1, 6 do
            local ok, data = pcall(store.UpdateAsync, store, player.UserId, function(stored)
              stored = stored or { coins = 0 }
              if stored.owner and attempt < 6 then return nil end
              stored.owner = game.JobId
              return stored
            end)
            if ok and data then
              sessions[player] = data
              break
            end
            task.wait(10)
          end
          if not player.Parent then finish(player) end
        end)
        """
                + LockSnippets.LEAVE
                + LockSnippets.CLOSE)
        .verify();
  }

  @Test
  void removingAMemoryStoreEntryLetsGo() {
    rule.script(
            LockSnippets.MEMORY_LOCK
                + """
        local function finish(player)
          save(player)
          locks:RemoveAsync(tostring(player.UserId))
        end
        """
                + LockSnippets.LEAVE
                + LockSnippets.CLOSE)
        .verify();
  }

  @Test
  void aTransformThatReturnsNilRemovesNothing() {
    rule.script(
            LockSnippets.MEMORY_LOCK
                + """
        local function finish(player)
          save(player)
          locks:UpdateAsync(tostring(player.UserId), function() return nil end, 120)
        end
        Players.PlayerRemoving:Connect(finish) -- expect: lock-not-released
        """
                + LockSnippets.CLOSE)
        .verify();
  }

  @Test
  void anotherHandlerNotesThatThePlayerHasLeft() {
    rule.script(
            LockSnippets.CLAIM
                + LockSnippets.WRITE
                +
"""
local here = {}
Players.PlayerAdded:Connect(function(player)
  here[player] = true
  claim(player)
  if not here[player] then finish(player) end
end)
Players.PlayerRemoving:Connect(function(player) here[player] = nil end)
"""
                + LockSnippets.LEAVE
                + LockSnippets.CLOSE)
        .verify();
  }
}
