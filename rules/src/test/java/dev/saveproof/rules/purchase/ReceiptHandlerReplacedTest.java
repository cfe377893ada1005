package dev.saveproof.rules.purchase;

import static dev.saveproof.rules.Snippets.SERVICES;

import dev.saveproof.rules.RuleTester;
import dev.saveproof.rules.Snippets;
import org.junit.jupiter.api.Test;

class ReceiptHandlerReplacedTest {
  private final RuleTester rule = RuleTester.of(new ReceiptHandlerReplaced());

  @Test
  void twoScriptsEachSetOne() {
    rule.file(
            "Shop.server.luau",
            Shops.MARKET
                + "Market.ProcessReceipt = function() return LATER end -- expect: receipt-handler-replaced\n")
        .script(Shops.MARKET + "Market.ProcessReceipt = function() return LATER end\n")
        .verify();
  }

  @Test
  void aRequiredModuleSetsAnother() {
    rule.file(
            "Shop.luau",
            Shops.MARKET
                + """
        Market.ProcessReceipt = function() return LATER end -- expect: receipt-handler-replaced
        return {}
        """)
        .script(
            Shops.MARKET
                + """
        Market.ProcessReceipt = function() return LATER end
        require(script.Parent.Shop)
        """)
        .verify();
  }

  @Test
  void aModuleThatNothingRequiresDoesNotRun() {
    rule.file(
            "Shop.luau",
            Shops.MARKET
                + """
        Market.ProcessReceipt = function() return LATER end
        return {}
        """)
        .script(Shops.MARKET + "Market.ProcessReceipt = function() return LATER end\n")
        .verify();
  }

  @Test
  void aFunctionThatNothingCallsDoesNotRun() {
    rule.script(
            Shops.MARKET
                + """
        Market.ProcessReceipt = function() return LATER end
        local function old()
          Market.ProcessReceipt = function() return LATER end
        end
        """)
        .verify();
  }

  @Test
  void theBranchesOfAnIfExcludeEachOther() {
    rule.script(
            Shops.MARKET
                + """
        if game.PlaceId == 1 then
          Market.ProcessReceipt = function() return LATER end
        else
          Market.ProcessReceipt = function() return LATER end
        end
        """)
        .verify();
  }

  @Test
  void codeForStudioDoesNotCount() {
    rule.script(
            Snippets.SERVICES
                + Shops.MARKET
                + """
        Market.ProcessReceipt = function() return LATER end
        if RunService:IsStudio() then
          Market.ProcessReceipt = function() return LATER end
        end
        """)
        .verify();
  }

  @Test
  void theSameHandlerTwiceDisplacesNothing() {
    rule.script(
            Shops.MARKET
                + """
        local function process() return LATER end
        Market.ProcessReceipt = process
        Market.ProcessReceipt = process
        """)
        .verify();
  }

  @Test
  void aHelperThatSetsEachProductsHandlerKeepsOnlyTheLast() {
    rule.script(
            Shops.MARKET
                + """
        local function sell(handler)
          Market.ProcessReceipt = handler -- expect: receipt-handler-replaced
        end
        sell(function() return GRANTED end)
        sell(function() return LATER end)
        """)
        .verify();
  }

  @Test
  void aHandlerThatIsSetWhenAButtonIsPressedReplacesTheFirst() {
    rule.script(
            Shops.MARKET
                + """
        Market.ProcessReceipt = function() return LATER end
        workspace.Shop.Triggered:Connect(function()
          Market.ProcessReceipt = function() return LATER end -- expect: receipt-handler-replaced
        end)
        """)
        .verify();
  }

  @Test
  void eachTurnOfALoopReplacesTheLast() {
    rule.script(
            Shops.MARKET
                + """
        for _, id in { 1, 2 } do
          Market.ProcessReceipt = function(receipt) -- expect: receipt-handler-replaced
            return if receipt.ProductId == id then GRANTED else LATER
          end
        end
        """)
        .verify();
  }

  @Test
  void boundHandlersLiveSideBySide() {
    rule.script(
            Shops.MARKET
                + """
        Market.ProcessReceipt = function() return LATER end
        Market:BindReceiptHandler(Enum.ReceiptType.DeveloperProduct, function()
          return Enum.ReceiptDecision.Processed
        end, { 7 })
        """)
        .verify();
  }

  @Test
  void helperThatAssignsAHandlerForEachProduct() {
    rule.script(
            SERVICES
                + """
                local function offer(product, give)
                  game:GetService("MarketplaceService").ProcessReceipt = function(receipt) -- expect: receipt-handler-replaced
                    if receipt.ProductId == product then give(receipt.PlayerId) end
                    return Enum.ProductPurchaseDecision.PurchaseGranted
                  end
                end
                offer(11, print)
                offer(12, warn)
                """)
        .verify();
  }
}
