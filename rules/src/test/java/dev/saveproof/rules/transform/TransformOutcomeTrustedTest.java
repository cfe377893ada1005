package dev.saveproof.rules.transform;

import static dev.saveproof.rules.Snippets.PROMISE;
import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import org.junit.jupiter.api.Test;

class TransformOutcomeTrustedTest {
  private final RuleTester rule = RuleTester.of(new TransformOutcomeTrusted());

  @Test
  void receiptIsGrantedOnTheFlag() {
    rule.script(
            SERVICES
                + """
                game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
                  local recorded = false
                  pcall(store.UpdateAsync, store, receipt.PurchaseId, function() -- expect: transform-outcome-trusted
                    recorded = true
                    return true
                  end)
                  if not recorded then return Enum.ProductPurchaseDecision.NotProcessedYet end
                  return Enum.ProductPurchaseDecision.PurchaseGranted
                end
                """)
        .verify();
  }

  @Test
  void flagEndsTheRetry() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local saved = false
                  for _ = 1, 3 do
                    pcall(store.UpdateAsync, store, player.UserId, function() -- expect: transform-outcome-trusted
                      saved = true
                      return 1
                    end)
                    if saved then break end
                  end
                end)
                """)
        .verify();
  }

  @Test
  void statusText() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local status = "failed"
                  local ok, problem = pcall(store.UpdateAsync, store, "Code", function(uses) -- expect: transform-outcome-trusted
                    if uses == 0 then
                      status = "spent"
                      return nil
                    end
                    status = "redeemed"
                    return uses - 1
                  end)
                  if not ok then warn(problem) end
                  if status == "redeemed" then player:SetAttribute("Vip", true) end
                end)
                """)
        .verify();
  }

  @Test
  void amountIsPaidRegardless() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local amount = 0
                  pcall(store.UpdateAsync, store, player.UserId, function(gift) -- expect: transform-outcome-trusted
                    amount = gift or 0
                    return 0
                  end)
                  player.leaderstats.Coins.Value += amount
                end)
                """)
        .verify();
  }

  @Test
  void callbackOfAWrapperWhoseResultIsDropped() {
    rule.script(
            SERVICES
                + """
                local function update(key, change)
                  return pcall(store.UpdateAsync, store, key, function(old) -- expect: transform-outcome-trusted
                    old = old or {}
                    change(old)
                    return old
                  end)
                end
                Players.PlayerAdded:Connect(function(player)
                  local claimed = false
                  update(player.UserId, function(record)
                    claimed = true
                    record.claimed = true
                  end)
                  if claimed then player:SetAttribute("Gift", true) end
                end)
                """)
        .verify();
  }

  @Test
  void flagIsLowered() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local isTaken = true
                  pcall(store.UpdateAsync, store, "Prize", function(winner) -- expect: transform-outcome-trusted
                    if winner then return nil end
                    isTaken = false
                    return player.UserId
                  end)
                  if not isTaken then player:SetAttribute("Winner", true) end
                end)
                """)
        .verify();
  }

  @Test
  void flagIsTestedBeforeTheStatus() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local claimed = false
                  local ok = pcall(store.UpdateAsync, store, player.UserId, function()
                    claimed = true
                    return true
                  end)
                  if claimed and ok then player:SetAttribute("Gift", true) end
                end)
                """)
        .verify();
  }

  @Test
  void flagSaysWhyNothingIsWritten() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local isLocked, isFull = false, false
                  local ok = pcall(store.UpdateAsync, store, player.UserId, function(old)
                    isLocked = old.lock ~= nil
                    if isLocked then return nil end
                    if old.count > 9 then
                      isFull = true
                      return nil
                    end
                    return { lock = game.JobId }
                  end)
                  if isLocked or isFull then player:SetAttribute("Refused", true) return end
                  if ok then player:SetAttribute("Loaded", true) end
                end)
                """)
        .verify();
  }

  @Test
  void failureLowersTheFlag() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  local claimed = false
                  if not pcall(store.UpdateAsync, store, player.UserId, function()
                    claimed = true
                    return true
                  end) then claimed = false end
                  if claimed then player:SetAttribute("Gift", true) end
                end)
                """)
        .verify();
  }

  @Test
  void flagIsUsedInsideThePcall() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player)
                  pcall(function()
                    local claimed = false
                    store:UpdateAsync(player.UserId, function()
                      claimed = true
                      return true
                    end)
                    if claimed then player:SetAttribute("Gift", true) end
                  end)
                end)
                """)
        .verify();
  }

  @Test
  void promiseHandlerRunsOnSuccessOnly() {
    rule.script(
            SERVICES
                + PROMISE
                + """
                Players.PlayerAdded:Connect(function(player)
                  local claimed = false
                  Promise.try(function()
                    store:UpdateAsync(player.UserId, function()
                      claimed = true
                      return true
                    end)
                  end):andThen(function()
                    if claimed then player:SetAttribute("Gift", true) end
                  end):catch(warn)
                end)
                """)
        .verify();
  }

  @Test
  void flagInAnAttribute() {
    rule.script(
            SERVICES
                +
"""
Players.PlayerAdded:Connect(function(player)
  pcall(store.UpdateAsync, store, player.UserId, function(old) -- expect: transform-outcome-trusted
    player:SetAttribute("IsNew", old == nil)
    return true
  end)
  if player:GetAttribute("IsNew") then player.leaderstats.Coins.Value += 5 end
end)
Players.PlayerAdded:Connect(function(player)
  local ok = pcall(store.UpdateAsync, store, "b" .. player.UserId, function(old)
    player:SetAttribute("IsFirst", old == nil)
    return true
  end)
  if ok and player:GetAttribute("IsFirst") then player.leaderstats.Coins.Value += 5 end
end)
""")
        .verify();
  }

  @Test
  void oneReturnChoosesTheDecision() {
    rule.script(
            SERVICES
                +
"""
local Decision = Enum.ProductPurchaseDecision
game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
  local status = "none"
  pcall(store.UpdateAsync, store, receipt.PlayerId, function(gems) -- expect: transform-outcome-trusted
    status = "saved"
    return (gems or 0) + 100
  end)
  return if status == "saved" then Decision.PurchaseGranted else Decision.NotProcessedYet
end
""")
        .verify();
  }

  @Test
  void aHandlerThatIsTooLongToFollowIsUndecided() {
    rule.script(
            SERVICES
                + "local function work(t, key)\n"
                + "t.n = t.n + 1\n".repeat(12_000)
                +
"""
  local won = false
  pcall(store.UpdateAsync, store, key, function() won = true return 1 end) -- undecided: transform-outcome-trusted
  if won then t.n += 1 end
end
Players.PlayerAdded:Connect(function(player) work({ n = 0 }, player.UserId) end)
""")
        .verify();
  }
}
