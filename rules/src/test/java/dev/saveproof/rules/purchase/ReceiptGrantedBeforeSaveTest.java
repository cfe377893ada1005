package dev.saveproof.rules.purchase;

import static dev.saveproof.rules.Snippets.SERVICES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class ReceiptGrantedBeforeSaveTest {
  private static final String ATTRIBUTES =
      Snippets.SERVICES
          + Shops.MARKET
          + """
        Players.PlayerAdded:Connect(function(player)
          local ok, gems = pcall(store.GetAsync, store, player.UserId)
          if ok then player:SetAttribute("Gems", gems or 0) end
        end)
        Players.PlayerRemoving:Connect(function(player)
          pcall(store.SetAsync, store, player.UserId, player:GetAttribute("Gems"))
        end)
        """;

  private static final String DOCUMENTS =
      Snippets.SERVICES
          + Shops.MARKET
          + """
        local Lapis = require(game.ReplicatedStorage.Packages.Lapis)
        local collection = Lapis.createCollection("Saves", { defaultData = { coins = 0 } })
        local documents = {}
        Players.PlayerAdded:Connect(function(player)
          collection:load(`{player.UserId}`):andThen(function(document)
            documents[player.UserId] = document
          end)
        end)
        """;

  private final RuleTester rule = RuleTester.of(new ReceiptGrantedBeforeSave());

  @Test
  void anAnswerThatFollowsTheSaveIsSound() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          session.data.coins += 100
          return if save(receipt.PlayerId) then GRANTED else LATER
        end
        """)
        .verify();
  }

  @Test
  void aSaveBeforeTheChangeStoresNothingOfIt() {
    assertThat(
            rule.script(
                    Shops.OWN_SAVE
                        + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          if not save(receipt.PlayerId) then return LATER end
          session.data.coins += 100
          return GRANTED -- expect: receipt-granted-before-save
        end
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("before it is saved");
  }

  @Test
  void aSaveInAnotherThreadIsNotWaitedFor() {
    assertThat(
            rule.script(
                    Shops.OWN_SAVE
                        + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          session.data.coins += 100
          task.spawn(save, receipt.PlayerId)
          return GRANTED -- expect: receipt-granted-before-save
        end
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("even if saving it fails");
  }

  @Test
  void waitingForACharacterIsNotWaitingForASave() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          session.data.coins += 100
          Players:GetPlayerByUserId(receipt.PlayerId).CharacterAdded:Wait()
          return GRANTED -- expect: receipt-granted-before-save
        end
        """)
        .verify();
  }

  @Test
  void aPcallAroundASaveThatNeverThrowsProvesNothing() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          session.data.coins += 100
          return if pcall(save, receipt.PlayerId) then GRANTED else LATER -- expect: receipt-granted-before-save
        end
        """)
        .verify();
  }

  @Test
  void oneProductOfSeveralCanLackItsSave() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          if receipt.ProductId == 1 then
            session.data.coins += 100
            if not save(receipt.PlayerId) then return LATER end
          else
            session.data.vip = true
          end
          return GRANTED -- expect: receipt-granted-before-save
        end
        """)
        .verify();
  }

  @Test
  void anUnsavedProductBesideASavedOneNeedsNoSave() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          local ok = true
          if receipt.ProductId == 1 then
            session.data.coins += 100
            ok = save(receipt.PlayerId)
          else
            session.speed *= 2
          end
          return if ok then GRANTED else LATER
        end
        """)
        .verify();
  }

  @Test
  void aFieldBesideTheSavedDataIsNotSaved() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          session.speed += 1
          return GRANTED
        end
        """)
        .verify();
  }

  @Test
  void aCopyThatIsSavedFirstIsThenTakenOver() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          local bought = table.clone(session.data)
          bought.coins += 100
          if not pcall(store.SetAsync, store, receipt.PlayerId, bought) then return LATER end
          session.data.coins = bought.coins
          return GRANTED
        end
        """)
        .verify();
  }

  @Test
  void aGrantInTheStoreIsThenCopiedToMemory() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          local ok = pcall(store.UpdateAsync, store, receipt.PlayerId, function(stored)
            stored.coins += 100
            return stored
          end)
          if not ok then return LATER end
          session.data.coins += 100
          return GRANTED
        end
        """)
        .verify();
  }

  @Test
  void aGrantInTheStoreMustSucceed() {
    rule.script(
            Snippets.SERVICES
                + Shops.MARKET
                + """
        Market.ProcessReceipt = function(receipt)
          pcall(store.IncrementAsync, store, receipt.PlayerId, 100)
          return GRANTED -- expect: receipt-granted-before-save
        end
        """)
        .verify();
  }

  @Test
  void aFailureThatIsNotCaughtConfirmsNothing() {
    rule.script(
            Snippets.SERVICES
                + Shops.MARKET
                + """
        Market.ProcessReceipt = function(receipt)
          store:IncrementAsync(receipt.PlayerId, 100)
          return GRANTED
        end
        """)
        .verify();
  }

  @Test
  void aPurchaseBeforeTheLoadIsNotGiven() {
    assertThat(
            rule.script(
                    Shops.OWN_SAVE
                        + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if session then
            session.data.coins += 100
            assert(save(receipt.PlayerId))
          end
          return GRANTED -- expect: receipt-granted-before-save
        end
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("before the save has loaded");
  }

  @Test
  void anIdInMemoryIsNoProofOfASave() {
    assertThat(
            rule.script(
                    Shops.OWN_SAVE
                        + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          if session.data.paid[receipt.PurchaseId] then return GRANTED end -- expect: receipt-granted-before-save
          session.data.paid[receipt.PurchaseId] = true
          session.data.coins += 100
          return if save(receipt.PlayerId) then GRANTED else LATER
        end
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("next delivery");
  }

  @Test
  void anIdThatIsTakenBackAfterAFailureIsProof() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          if session.data.paid[receipt.PurchaseId] then return GRANTED end
          session.data.paid[receipt.PurchaseId] = true
          session.data.coins += 100
          if save(receipt.PlayerId) then return GRANTED end
          session.data.paid[receipt.PurchaseId] = nil
          session.data.coins -= 100
          return LATER
        end
        """)
        .verify();
  }

  @Test
  void aProductWhoseIdIsStillZeroCounts() {
    rule.script(
            Shops.OWN_SAVE
                + "local COINS = 0\n"
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          if COINS == 0 or receipt.ProductId ~= COINS then return LATER end
          session.data.coins += 100
          return GRANTED -- expect: receipt-granted-before-save
        end
        """)
        .verify();
  }

  @Test
  void aBoundHandlerAnswersProcessed() {
    rule.script(
            Shops.OWN_SAVE
                + """
        local grants = {}
        grants[7] = function(data) data.coins += 100 end
        Market:BindReceiptHandler(Enum.ReceiptType.DeveloperProduct, function(receipt)
          grants[receipt.ProductId](sessions[receipt.PlayerId].data)
          return Enum.ReceiptDecision.Processed -- expect: receipt-granted-before-save
        end)
        """)
        .verify();
  }

  @Test
  void aSavedValueObjectCounts() {
    rule.script(
            Snippets.STATS
                + Shops.MARKET
                + """
        Players.PlayerAdded:Connect(function(player)
          local ok, saved = pcall(store.GetAsync, store, player.UserId)
          addStats(player).Value = saved or 0
        end)
        Players.PlayerRemoving:Connect(save)
        """
                + """
        Market.ProcessReceipt = function(receipt)
          local player = Players:GetPlayerByUserId(receipt.PlayerId)
          if not player then return LATER end
          player.leaderstats.Coins.Value += 100
          return GRANTED -- expect: receipt-granted-before-save
        end
        """)
        .verify();
  }

  @Test
  void aSavedAttributeCounts() {
    rule.script(
            ATTRIBUTES
                + """
        Market.ProcessReceipt = function(receipt)
          local player = Players:GetPlayerByUserId(receipt.PlayerId)
          if not player then return LATER end
          player:SetAttribute("Gems", player:GetAttribute("Gems") + 5)
          return GRANTED -- expect: receipt-granted-before-save
        end
        """)
        .verify();
  }

  @Test
  void anotherAttributeDoesNot() {
    rule.script(
            ATTRIBUTES
                + """
        Market.ProcessReceipt = function(receipt)
          local player = Players:GetPlayerByUserId(receipt.PlayerId)
          if not player then return LATER end
          player:SetAttribute("BoostUntil", os.time() + 600)
          return GRANTED
        end
        """)
        .verify();
  }

  @Test
  void aProfilesSaveOnlyStartsAWrite() {
    rule.script(
            Shops.PROFILE_STORE
                + """
        Market.ProcessReceipt = function(receipt)
          local profile = profiles[receipt.PlayerId]
          if not profile then return LATER end
          profile.Data.Coins += 100
          profile:Save()
          return GRANTED -- expect: receipt-granted-before-save
        end
        """)
        .verify();
  }

  @Test
  void waitingForAProfilesSavedDataIsSound() {
    rule.script(
            Shops.PROFILE_STORE
                + """
        Market.ProcessReceipt = function(receipt)
          local profile = profiles[receipt.PlayerId]
          if not profile then return LATER end
          profile.Data.Coins += 100
          table.insert(profile.Data.Paid, receipt.PurchaseId)
          profile:Save()
          profile.OnAfterSave:Wait()
          return if table.find(profile.LastSavedData.Paid, receipt.PurchaseId) then GRANTED else LATER
        end
        """)
        .verify();
  }

  @Test
  void aDataStore2SaveThrowsWhenItFails() {
    rule.script(
            Snippets.SERVICES
                + Shops.MARKET
                + "local DataStore2 = require(game.ServerScriptService.DataStore2)\n"
                + """
        Market.ProcessReceipt = function(receipt)
          local player = Players:GetPlayerByUserId(receipt.PlayerId)
          if not player then return LATER end
          local coins = DataStore2("Coins", player)
          coins:Increment(100)
          coins:Save()
          return GRANTED
        end
        """)
        .verify();
  }

  @Test
  void aDataStore2ChangeStaysInItsCache() {
    rule.script(
            Snippets.SERVICES
                + Shops.MARKET
                + "local DataStore2 = require(game.ServerScriptService.DataStore2)\n"
                + """
        Market.ProcessReceipt = function(receipt)
          local player = Players:GetPlayerByUserId(receipt.PlayerId)
          if not player then return LATER end
          DataStore2("Coins", player):Increment(100)
          return GRANTED -- expect: receipt-granted-before-save
        end
        """)
        .verify();
  }

  @Test
  void aDocumentsPromiseMustBeAwaited() {
    rule.script(
            DOCUMENTS
                + """
        Market.ProcessReceipt = function(receipt)
          local document = documents[receipt.PlayerId]
          if not document then return LATER end
          document:write({ coins = document:read().coins + 100 })
          document:save()
          return GRANTED -- expect: receipt-granted-before-save
        end
        """)
        .verify();
  }

  @Test
  void anAwaitedDocumentIsSound() {
    rule.script(
            DOCUMENTS
                + """
        Market.ProcessReceipt = function(receipt)
          local document = documents[receipt.PlayerId]
          if not document then return LATER end
          document:write({ coins = document:read().coins + 100 })
          return if document:save():await() then GRANTED else LATER
        end
        """)
        .verify();
  }

  @Test
  void aSaveBehindAPromiseIsSoundWhenAwaited() {
    rule.script(
            Shops.OWN_SAVE
                + Snippets.PROMISE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          session.data.coins += 100
          local ok = Promise.try(function()
            store:SetAsync(receipt.PlayerId, session.data)
          end):await()
          return if ok then GRANTED else LATER
        end
        """)
        .verify();
  }

  @Test
  void anotherJoinHandlerReadsTheSaveFirst() {
    rule.script(
            SERVICES
                + """
                Players.PlayerAdded:Connect(function(player) print(store:GetAsync(player.UserId)) end)
                local sessions = {}
                Players.PlayerAdded:Connect(function(player) sessions[player] = store:GetAsync(player.UserId) or { coins = 0 } end)
                Players.PlayerRemoving:Connect(function(player) store:SetAsync(player.UserId, sessions[player]) end)
                game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
                  sessions[Players:GetPlayerByUserId(receipt.PlayerId)].coins += 100
                  return Enum.ProductPurchaseDecision.PurchaseGranted -- expect: receipt-granted-before-save
                end
                """)
        .verify();
  }

  @Test
  void theAnswerFollowsACopyOfWhatWasLastSaved() {
    rule.script(
            Snippets.SESSIONS
                +
"""
local saved = {}
local function flush(player)
  local ids = table.clone(sessions[player].ids)
  if pcall(store.SetAsync, store, player.UserId, sessions[player]) then saved[player] = ids end
end
game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
  local player = Players:GetPlayerByUserId(receipt.PlayerId)
  local data = sessions[player]
  if not data.ids[receipt.PurchaseId] then
    data.ids[receipt.PurchaseId] = true
    data.coins += 5
  end
  flush(player)
  if saved[player] and saved[player][receipt.PurchaseId] then
    return Enum.ProductPurchaseDecision.PurchaseGranted
  end
  return Enum.ProductPurchaseDecision.NotProcessedYet
end
""")
        .verify();
  }
}
