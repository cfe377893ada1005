package dev.saveproof.rules.purchase;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class ReceiptNotIdempotentTest {
  private final RuleTester rule = RuleTester.of(new ReceiptNotIdempotent());

  @Test
  void anIdInTheSaveIsSound() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          if not session.data.paid[receipt.PurchaseId] then
            session.data.paid[receipt.PurchaseId] = os.time()
            session.data.coins += 100
          end
          return if save(receipt.PlayerId) then GRANTED else LATER
        end
        """)
        .verify();
  }

  @Test
  void anIdThatALoopFindsIsChecked() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          local isKnown = false
          for _, entry in session.data.paid do
            if entry.id == receipt.PurchaseId then isKnown = true end
          end
          if not isKnown then
            table.insert(session.data.paid, { id = receipt.PurchaseId })
            session.data.coins += 100
          end
          return if save(receipt.PlayerId) then GRANTED else LATER
        end
        """)
        .verify();
  }

  @Test
  void aTableOnTheServerIsGoneAfterARejoin() {
    assertThat(
            rule.script(
                    Shops.OWN_SAVE
                        + "local handled = {}\n"
                        + """
        Market.ProcessReceipt = function(receipt) -- expect: receipt-not-idempotent
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          if handled[receipt.PurchaseId] then return GRANTED end
          handled[receipt.PurchaseId] = true
          session.data.coins += 100
          return if save(receipt.PlayerId) then GRANTED else LATER
        end
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("not saved with the grant");
  }

  @Test
  void aLogOfIdsIsNoGuard() {
    assertThat(
            rule.script(
                    Shops.OWN_SAVE
                        + """
        Market.ProcessReceipt = function(receipt) -- expect: receipt-not-idempotent
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          table.insert(session.data.paid, receipt.PurchaseId)
          session.data.coins += 100
          return if save(receipt.PlayerId) then GRANTED else LATER
        end
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("not checked");
  }

  @Test
  void aWarningAboutAKnownIdIsNoGuard() {
    assertThat(
            rule.script(
                    Shops.OWN_SAVE
                        + """
        Market.ProcessReceipt = function(receipt) -- expect: receipt-not-idempotent
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          if session.data.paid[receipt.PurchaseId] then warn("again") end
          session.data.paid[receipt.PurchaseId] = true
          session.data.coins += 100
          return if save(receipt.PlayerId) then GRANTED else LATER
        end
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("not checked");
  }

  @Test
  void anIdInTheMetadataIsInTheSameWrite() {
    rule.script(
            Snippets.SERVICES
                + Shops.MARKET
                + """
        Market.ProcessReceipt = function(receipt)
          store:UpdateAsync(receipt.PlayerId, function(coins, info)
            if info and info:GetMetadata().last == receipt.PurchaseId then return nil end
            return (coins or 0) + 100, { receipt.PlayerId }, { last = receipt.PurchaseId }
          end)
          return GRANTED
        end
        """)
        .verify();
  }

  @Test
  void anIdThatIsNeverStoredIsNeverFound() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt) -- expect: receipt-not-idempotent
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          if session.data.paid[receipt.PurchaseId] then return GRANTED end
          session.data.coins += 100
          return if save(receipt.PlayerId) then GRANTED else LATER
        end
        """)
        .verify();
  }

  @Test
  void aCheckAfterTheGrantComesTooLate() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt) -- expect: receipt-not-idempotent
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          session.data.coins += 100
          if not session.data.paid[receipt.PurchaseId] then
            session.data.paid[receipt.PurchaseId] = true
          end
          return if save(receipt.PlayerId) then GRANTED else LATER
        end
        """)
        .verify();
  }

  @Test
  void anIdNotedAfterTheSaveIsNotInIt() {
    assertThat(
            rule.script(
                    Shops.OWN_SAVE
                        + """
        Market.ProcessReceipt = function(receipt) -- expect: receipt-not-idempotent
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          if session.data.paid[receipt.PurchaseId] then return GRANTED end
          session.data.coins += 100
          if not save(receipt.PlayerId) then return LATER end
          session.data.paid[receipt.PurchaseId] = true
          return GRANTED
        end
        """)
                .verify()
                .findings()
                .get(0)
                .message())
        .contains("different writes");
  }

  @Test
  void aHistoryUnderAnotherKeyOfThePlayerIsApart() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt) -- expect: receipt-not-idempotent
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          local key = `history_{receipt.PlayerId}`
          local history = store:GetAsync(key) or {}
          if history[receipt.PurchaseId] then return GRANTED end
          session.data.coins += 100
          assert(save(receipt.PlayerId))
          history[receipt.PurchaseId] = true
          store:SetAsync(key, history)
          return GRANTED
        end
        """)
        .verify();
  }

  @Test
  void theProductsIdIsNotThePurchases() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt) -- expect: receipt-not-idempotent
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          session.data.paid[receipt.ProductId] = true
          session.data.coins += 100
          return if save(receipt.PlayerId) then GRANTED else LATER
        end
        """)
        .verify();
  }

  @Test
  void aFlagCanBeSetTwice() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          session.data.vip = true
          return if save(receipt.PlayerId) then GRANTED else LATER
        end
        """)
        .verify();
  }

  @Test
  void anItemIsAddedEachTime() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt) -- expect: receipt-not-idempotent
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          table.insert(session.data.pets, "Dragon")
          return if save(receipt.PlayerId) then GRANTED else LATER
        end
        """)
        .verify();
  }

  @Test
  void anItemThatIsAddedOnlyIfMissingIsAddedOnce() {
    rule.script(
            Shops.OWN_SAVE
                + """
        Market.ProcessReceipt = function(receipt)
          local session = sessions[receipt.PlayerId]
          if not session then return LATER end
          if not table.find(session.data.pets, "Dragon") then
            table.insert(session.data.pets, "Dragon")
          end
          return if save(receipt.PlayerId) then GRANTED else LATER
        end
        """)
        .verify();
  }

  @Test
  void anIncrementCanHoldNoId() {
    rule.script(
            Snippets.SERVICES
                + Shops.MARKET
                + """
        Market.ProcessReceipt = function(receipt) -- expect: receipt-not-idempotent
          store:IncrementAsync(receipt.PlayerId, 100)
          return GRANTED
        end
        """)
        .verify();
  }

  @Test
  void aNewRecordWithTheIdIsSound() {
    rule.script(
            Snippets.SERVICES
                + Shops.MARKET
                + """
        Market.ProcessReceipt = function(receipt)
          store:UpdateAsync(receipt.PlayerId, function(old)
            old = old or { coins = 0, paid = {} }
            if old.paid[receipt.PurchaseId] then return nil end
            local paid = table.clone(old.paid)
            paid[receipt.PurchaseId] = true
            return { coins = old.coins + 100, paid = paid }
          end)
          return GRANTED
        end
        """)
        .verify();
  }

  @Test
  void aProfileNeedsTheIdToo() {
    rule.script(
            Shops.PROFILE_STORE
                + """
        Market.ProcessReceipt = function(receipt) -- expect: receipt-not-idempotent
          local profile = profiles[receipt.PlayerId]
          if not profile then return LATER end
          profile.Data.Coins += 100
          return GRANTED
        end
        """)
        .verify();
  }

  @Test
  void anIdInTheProfileIsSound() {
    rule.script(
            Shops.PROFILE_STORE
                + """
        Market.ProcessReceipt = function(receipt)
          local profile = profiles[receipt.PlayerId]
          if not profile then return LATER end
          if not table.find(profile.Data.Paid, receipt.PurchaseId) then
            table.insert(profile.Data.Paid, receipt.PurchaseId)
            profile.Data.Coins += 100
          end
          return GRANTED
        end
        """)
        .verify();
  }
}
