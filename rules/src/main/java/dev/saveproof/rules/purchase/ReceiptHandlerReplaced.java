package dev.saveproof.rules.purchase;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.receipt.Receipts;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a second assignment of {@code ProcessReceipt}.
 *
 * <h2>Why it matters</h2>
 *
 * A server has one {@code ProcessReceipt}, and whichever script assigns it last wins. The products
 * of the other handler are paid for and never delivered.
 *
 * <h2>What counts</h2>
 *
 * Two assignments with different handlers can both run on one live server. The branches of one
 * {@code if}, code for Studio only, and modules that nothing requires do not count.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local Market = game:GetService("MarketplaceService")
 * local Decision = Enum.ProductPurchaseDecision
 * Market.ProcessReceipt = function(receipt)
 *   return if receipt.ProductId == 1 then Decision.PurchaseGranted else Decision.NotProcessedYet
 * end
 * Market.ProcessReceipt = function(receipt)
 *   return if receipt.ProductId == 2 then Decision.PurchaseGranted else Decision.NotProcessedYet
 * end
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local Decision = Enum.ProductPurchaseDecision
 * local products = {}
 * game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
 *   local grant = products[receipt.ProductId]
 *   return if grant and grant(receipt) then Decision.PurchaseGranted else Decision.NotProcessedYet
 * end
 * }</pre>
 */
@RuleInfo(id = "receipt-handler-replaced", level = Level.ERROR)
public final class ReceiptHandlerReplaced implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (Receipts.Replacement replacement : Receipts.of(analysis).replacements()) {
      Site first = replacement.first().site();
      Site second = replacement.second().site();
      Story story =
          new Story()
              .at(first, "one handler is set here")
              .at(
                  second,
                  (first.equals(second)
                          ? "the next time round sets another"
                          : "another is set here")
                      + ", and only the later of the two gets receipts");
      reporter.report(
          Finding.at(
                  Excerpts.head(second),
                  "ProcessReceipt is assigned more than once, so one handler's products are never delivered")
              .withTrace(story.steps())
              .withHelp(
                  "assign it once, and pick each product's grant there by `receipt.ProductId`"));
    }
  }
}
