package dev.saveproof.rules.failure;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class IgnoredFailureTest {
  private final RuleTester rule = RuleTester.of(new IgnoredFailure());

  @Test
  void errorMessageIsTakenForData() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok, data = pcall(store.GetAsync, store, player.UserId) -- expect: ignored-failure
                  if data then player:SetAttribute("Coins", data) end
                end)
                """)
        .verify();
  }

  @Test
  void statusIsOverwrittenBeforeItsTest() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok = pcall(store.SetAsync, store, "a", 1) -- expect: ignored-failure
                  ok = pcall(store.SetAsync, store, "b", 2)
                  if not ok then warn("failed") end
                end)
                """)
        .verify();
  }

  @Test
  void globalStatusIsTestedOnlyElsewhere() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  success = pcall(store.GetAsync, store, player.UserId)
                  if not success then player:Kick() end
                end)
                Players.PlayerRemoving:Connect(function(player)
                  success = pcall(store.SetAsync, store, player.UserId, 1) -- expect: ignored-failure
                end)
                """)
        .verify();
  }

  @Test
  void failedReadLooksLikeANewKey() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local data
                  pcall(function() data = store:GetAsync(player.UserId) end) -- expect: ignored-failure
                  if data then player:SetAttribute("Coins", data) end
                end)
                """)
        .verify();
  }

  @Test
  void statusIsSkipped() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  player:SetAttribute("Coins", select(2, pcall(store.GetAsync, store, "a"))) -- expect: ignored-failure
                end)
                """)
        .verify();
  }

  @Test
  void silentHandler() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  xpcall(store.SetAsync, function(problem) return problem end, store, "a", 1) -- expect: ignored-failure
                end)
                """)
        .verify();
  }

  @Test
  void spawnedPcall() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  task.spawn(pcall, function() store:SetAsync("a", 1) end) -- expect: ignored-failure
                end)
                """)
        .verify();
  }

  @Test
  void emptyCatch() {
    rule.script(
            SERVICES
                + PROMISE
                + """
                Players.PlayerAdded:Connect(function(player)
                  Promise.try(function() store:SetAsync("a", 1) end):catch(function() end) -- expect: ignored-failure
                end)
                """)
        .verify();
  }

  @Test
  void droppedAwait() {
    rule.script(
            SERVICES
                + PROMISE
                + """
                Players.PlayerAdded:Connect(function(player)
                  Promise.try(function() store:SetAsync("a", 1) end):await() -- expect: ignored-failure
                end)
                """)
        .verify();
  }

  @Test
  void loggedRejection() {
    rule.script(
            SERVICES
                + PROMISE
                + """
                Players.PlayerAdded:Connect(function(player)
                  Promise.try(function() store:SetAsync("a", 1) end):catch(warn)
                end)
                """)
        .verify();
  }

  @Test
  void onlyTheErrorIsTested() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local _, problem = pcall(function() store:SetAsync("a", 1) end)
                  if problem then warn(problem) end
                end)
                """)
        .verify();
  }

  @Test
  void flagIsRaisedAfterTheRequest() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local saved = false
                  pcall(function()
                    store:SetAsync("a", 1)
                    saved = true
                  end)
                  if not saved then warn("failed") end
                end)
                """)
        .verify();
  }

  @Test
  void pagesAreNeverNil() {
    rule.script(
            SERVICES
                + """
                local pages
                pcall(function() pages = store:ListKeysAsync() end)
                if not pages then return end
                """)
        .verify();
  }

  @Test
  void loopTestsTheStatusOnItsNextTurn() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local ok
                  while not ok do ok = pcall(store.SetAsync, store, "a", 1) end
                end)
                """)
        .verify();
  }

  @Test
  void statusIsKeptInATable() {
    rule.script(
            SERVICES
                + """
                local results = {}
                Players.PlayerAdded:Connect(function(player)
                  results[player] = pcall(store.SetAsync, store, "a", 1)
                end)
                """)
        .verify();
  }
}
