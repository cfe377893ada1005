package dev.saveproof.rules.transform;

import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class TransformDropsMetadataTest {
  private final RuleTester rule = RuleTester.of(new TransformDropsMetadata());

  @Test
  void anotherTransformGivesTheIds() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) return old or 0, { player.UserId } end)
                  store:UpdateAsync(player.UserId, function(old) -- expect: transform-drops-metadata
                    return old + 1
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void incrementGivesTheIds() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:IncrementAsync(player.UserId, 1, { player.UserId })
                  store:UpdateAsync(player.UserId, function(old) -- expect: transform-drops-metadata
                    return old * 2
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void onePathForgets() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:SetAsync(player.UserId, 0, { player.UserId })
                  store:UpdateAsync(player.UserId, function(old, info) -- expect: transform-drops-metadata
                    if old > 9 then return 0 end
                    return old + 1, info:GetUserIds()
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void idsOnlyForANewKey() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old) -- expect: transform-drops-metadata
                    if not old then return 0, { player.UserId } end
                    return old + 1
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void parenthesesCutAHelpersResults() {
    rule.script(
            SERVICES
                + """
                local function keep(value, info) return value, info:GetUserIds() end
                Players.PlayerAdded:Connect(function(player)
                  store:SetAsync(player.UserId, 0, { player.UserId })
                  store:UpdateAsync(player.UserId, function(old, info) -- expect: transform-drops-metadata
                    return (keep(old + 1, info))
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void emptyListOfIds() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:SetAsync(player.UserId, 0, { player.UserId })
                  store:UpdateAsync(player.UserId, function(old) -- expect: transform-drops-metadata
                    return old + 1, {}
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void wrapperGivesIdsToAnotherKey() {
    rule.script(
            SERVICES
                + """
                local function set(key, value, ids) store:SetAsync(key, value, ids) end
                Players.PlayerAdded:Connect(function(player)
                  set(`plot_{player.UserId}`, 0, { player.UserId })
                  set(player.UserId, 0)
                  store:UpdateAsync(player.UserId, function(old)
                    return old + 1
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void aNewKeyHasNothingToLose() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:SetAsync(player.UserId, 0, { player.UserId })
                  store:UpdateAsync(player.UserId, function(old, info)
                    if not old then return 1 end
                    return old + 1, info:GetUserIds()
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void wrapperIsGivenNoIds() {
    rule.script(
            SERVICES
                + """
                local function set(key, value, ids) store:SetAsync(key, value, ids or {}) end
                Players.PlayerAdded:Connect(function(player)
                  set(player.UserId, 0)
                  store:UpdateAsync(player.UserId, function(old)
                    return old + 1
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void passingOnIsNoSignOfIds() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  store:UpdateAsync(player.UserId, function(old, info) return old, info and info:GetUserIds() or {} end)
                  store:UpdateAsync(player.UserId, function(old)
                    return old + 1
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void sameKeyInAnotherStore() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  game:GetService("DataStoreService"):GetDataStore("Other"):SetAsync(player.UserId, 0, { player.UserId })
                  store:UpdateAsync(player.UserId, function(old)
                    return old + 1
                  end)
                end)
                """)
        .verify();
  }
}
