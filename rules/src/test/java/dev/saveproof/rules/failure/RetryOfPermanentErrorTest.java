package dev.saveproof.rules.failure;

import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class RetryOfPermanentErrorTest {
  private final RuleTester rule = RuleTester.of(new RetryOfPermanentError());

  @Test
  void errorIsOnlyLogged() {
    rule.script(
            SERVICES
                + """
                game.ReplicatedStorage.Redeem.OnServerEvent:Connect(function(player, code)
                  for attempt = 1, 5 do -- expect: retry-of-permanent-error
                    local ok, problem = pcall(store.GetAsync, store, code)
                    if ok then break end
                    warn(`attempt {attempt}: {problem or "unknown"}`)
                    task.wait(2 ^ attempt)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void errorIsSearched() {
    rule.script(
            SERVICES
                + """
                game.ReplicatedStorage.Redeem.OnServerEvent:Connect(function(player, code)
                  for attempt = 1, 5 do
                    local ok, problem = pcall(store.GetAsync, store, code)
                    if ok then break end
                    if tostring(problem):find("102") then break end
                    task.wait(2 ^ attempt)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void helperJudgesTheError() {
    rule.script(
            SERVICES
                + """
                local function isPassing(problem) return string.sub(problem, 1, 1) ~= "1" end
                game.ReplicatedStorage.Redeem.OnServerEvent:Connect(function(player, code)
                  for attempt = 1, 5 do
                    local ok, problem = pcall(store.GetAsync, store, code)
                    if ok then break end
                    if not isPassing(problem) then return end
                    task.wait(2 ^ attempt)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void valueIsCheckedFirst() {
    rule.script(
            SERVICES
                + """
                game.ReplicatedStorage.Redeem.OnServerEvent:Connect(function(player, code)
                  if code ~= "SPRING" and code ~= "WINTER" then return end
                  for attempt = 1, 5 do
                    local ok, problem = pcall(store.GetAsync, store, code)
                    if ok then break end
                    warn(problem)
                    task.wait(2 ^ attempt)
                  end
                end)
                """)
        .verify();
  }

  @Test
  void valueIsSavedLaterThroughAHelper() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                local function retry(request)
                  for attempt = 1, 5 do -- expect: retry-of-permanent-error
                    if pcall(request) then return end
                    task.wait(2 ^ attempt)
                  end
                end
                Players.PlayerAdded:Connect(function(player) sessions[player] = { pet = "" } end)
                game.ReplicatedStorage.Rename.OnServerEvent:Connect(function(player, name)
                  sessions[player].pet = name
                end)
                Players.PlayerRemoving:Connect(function(player)
                  retry(function() store:SetAsync(player.UserId, sessions[player]) end)
                end)
                """)
        .verify();
  }
}
