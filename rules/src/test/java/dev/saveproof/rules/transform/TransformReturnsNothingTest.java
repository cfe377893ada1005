package dev.saveproof.rules.transform;

import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class TransformReturnsNothingTest {
  private final RuleTester rule = RuleTester.of(new TransformReturnsNothing());

  @Test
  void assignsItsParameter() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: transform-returns-nothing
                    old = (old or 0) + 1
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void buildsATableInALocal() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: transform-returns-nothing
                    local record = { name = player.Name }
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void dropsAHelpersResult() {
    rule.script(
            SERVICES
                + """
                local function grow(count) return (count or 0) + 1 end
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: transform-returns-nothing
                    grow(old)
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void returnsInsideAPcallOnly() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: transform-returns-nothing
                    pcall(function() return (old or 0) + 1 end)
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void insertsAndReturnsNil() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: transform-returns-nothing
                    table.insert(old, os.time())
                    return nil
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void replacesItsParameterWithTheSession() {
    rule.script(
            SERVICES
                + """
                local sessions = {}
                _G.sessions = sessions
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: transform-returns-nothing
                    old = sessions[player]
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void changesAndKeepsTheValue() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local record
                  store:UpdateAsync(player.UserId, function(old) -- expect: transform-returns-nothing
                    old = old or { visits = 0 }
                    old.visits += 1
                    record = old
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void throughAWrapperThatReturnsItsCallbacksResult() {
    rule.script(
            SERVICES
                + """
                local function update(key, change)
                  store:UpdateAsync(key, function(old) return change(old or { visits = 0 }) end) -- expect: transform-returns-nothing
                end
                Players.PlayerAdded:Connect(function(player)
                  update(player.UserId, function(record) record.visits += 1 end)
                end)
                """)
        .verify();
  }

  @Test
  void handsOutTheSumInstead() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local total
                  store:UpdateAsync(player.UserId, function(old) -- expect: transform-returns-nothing
                    total = (old or 0) + 1
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void readsPastTheCache() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local current
                  store:UpdateAsync(player.UserId, function(old)
                    current = old or { visits = 0 }
                    return nil
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void onlyLogs() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old)
                    print(`{player.Name} has`, (old or 0) + 1)
                    return nil
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void returnsWhatMissingCodeGives() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old)
                    old.visits += 1
                    return require(script.Parent.Missing).encode(old)
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void returnsOnlyUnderASetting() {
    rule.script(
            SERVICES
                + """
                local WRITES = false
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old)
                    old.visits += 1
                    if WRITES then return old end
                  end)
                end)
                """)
        .verify();
  }
}
