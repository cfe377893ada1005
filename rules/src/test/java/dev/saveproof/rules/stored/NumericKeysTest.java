package dev.saveproof.rules.stored;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class NumericKeysTest {
  private final RuleTester rule = RuleTester.of(new NumericKeys());

  @Test
  void productIdOfAReceipt() {
    rule.script(
            Saving.TABLES
                + """
            game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
              local bought = sessions[Players:GetPlayerByUserId(receipt.PlayerId)].items
              bought[receipt.ProductId] = (bought[receipt.ProductId] or 0) + 1 -- expect: numeric-keys
            end
            """)
        .verify();
  }

  @Test
  void idsInTheDefaults() {
    rule.script(
            Snippets.SERVICES
                + """
            store:SetAsync("a", { passes = { [1234567] = false, [7654321] = false } }) -- expect: numeric-keys
            """)
        .verify();
  }

  @Test
  void scoresOfAllPlayersInATransform() {
    rule.script(
            Snippets.SERVICES
                + """
            Players.PlayerRemoving:Connect(function(player)
              store:UpdateAsync("Scores", function(all)
                all = all or {}
                all[player.UserId] = 1 -- expect: numeric-keys
                return all
              end)
            end)
            """)
        .verify();
  }

  @Test
  void idsFromAList() {
    rule.script(
            Saving.TABLES
                + """
            local BADGES = { 2124445, 2124446 }
            workspace.Won.Event:Connect(function(player)
              for _, id in BADGES do sessions[player].items[id] = true end -- expect: numeric-keys
            end)
            """)
        .verify();
  }

  @Test
  void dataOfAProfile() {
    rule.script(
            Saving.PROFILES
                + """
            workspace.Met.Event:Connect(function(player, other) profiles[player].Data.items[other.UserId] = true end) -- expect: numeric-keys
            """)
        .verify();
  }

  @Test
  void knownMissOfATableThatNoScriptEverMakes() {
    rule.script(
            Snippets.SERVICES
                + """
            workspace.Ban.Event:Connect(function(player)
              local bans = store:GetAsync("Bans")
              bans[player.UserId] = true
              store:SetAsync("Bans", bans)
            end)
            """)
        .verify();
  }

  @Test
  void passThatWasJustBought() {
    rule.script(
            Saving.TABLES
                + """
            game:GetService("MarketplaceService").PromptGamePassPurchaseFinished:Connect(function(player, pass)
              sessions[player].items[pass] = true -- expect: numeric-keys
            end)
            """)
        .verify();
  }

  @Test
  void idFromATableOfConstants() {
    rule.script(
            Saving.TABLES
                + """
            local Passes = require(script.Parent.Passes)
            workspace.Gift.Event:Connect(function(player, name)
              sessions[player].items[Passes[name].id] = true -- expect: numeric-keys
            end)
            """)
        .file(
            "Passes.luau",
            """
            return { Vip = { id = 1234567 }, Fly = { id = 7654321 } }
            """)
        .verify();
  }

  @Test
  void idPickedByName() {
    rule.script(
            Saving.TABLES
                + """
            local PASSES = { Vip = 1234567, Fly = 7654321 }
            Players.PlayerAdded:Connect(function(player)
              for _, id in pairs(PASSES) do sessions[player].items[id] = true end -- expect: numeric-keys
            end)
            """)
        .verify();
  }

  @Test
  void positionsInAnArray() {
    rule.script(
            Saving.TABLES
                + """
            workspace.Fill.Event:Connect(function(player)
              for slot = 1, 9 do sessions[player].items[slot] = "Empty" end
            end)
            """)
        .verify();
  }

  @Test
  void keysTurnedBackOnLoad() {
    rule.script(
            Saving.TABLES
                + """
            workspace.Met.Event:Connect(function(player, other) sessions[player].items[other.UserId] = true end)
            workspace.Loaded.Event:Connect(function(player)
              local fixed = {}
              for id, value in sessions[player].items do fixed[tonumber(id)] = value end
              sessions[player].items = fixed
            end)
            """)
        .verify();
  }

  @Test
  void keysTurnedIntoStringsToSave() {
    rule.script(
            Snippets.SERVICES
                + """
            local scores = {}
            Players.PlayerAdded:Connect(function(player) scores[player.UserId] = 0 end)
            game:BindToClose(function()
              local out = {}
              for id, score in scores do out[tostring(id)] = score end
              store:SetAsync("Scores", out)
            end)
            """)
        .verify();
  }

  @Test
  void aHelperThatAlsoFillsOtherTables() {
    rule.script(
            Saving.TABLES
                +
"""
local seen = {}
local function mark(set, key) set[key] = true end
remote.OnServerEvent:Connect(function(player)
  mark(seen, player.UserId)
  mark(sessions[player].items, "Hat")
end)
""")
        .verify();
  }
}
