package dev.saveproof.rules.purchase;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Reporter;
import dev.saveproof.analyzer.finding.Rule;
import dev.saveproof.analyzer.finding.RuleInfo;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.receipt.ReceiptHandler;
import dev.saveproof.analyzer.receipt.Receipts;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a purchase that pays again when its receipt is delivered twice.
 *
 * <h2>Why it matters</h2>
 *
 * Roblox sends a receipt again whenever it has not heard the answer, and may send it to two servers
 * at once. Only a {@code PurchaseId} that is stored with the grant tells the second delivery from a
 * new purchase.
 *
 * <h2>What counts</h2>
 *
 * A handler adds to saved state, and does not first look for the id in that same save and then
 * store both in one write. A table on the server is gone after a rejoin; a history under another
 * key can be written without the grant, or the grant without it. Setting a flag twice does no harm,
 * and is not reported.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local Decision = Enum.ProductPurchaseDecision
 * game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
 *   local ok = pcall(store.UpdateAsync, store, receipt.PlayerId, function(wallet)
 *     wallet = wallet or { gems = 0, purchases = {} }
 *     wallet.gems += 100
 *     return wallet
 *   end)
 *   return if ok then Decision.PurchaseGranted else Decision.NotProcessedYet
 * end
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local Decision = Enum.ProductPurchaseDecision
 * game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
 *   local ok = pcall(store.UpdateAsync, store, receipt.PlayerId, function(wallet)
 *     wallet = wallet or { gems = 0, purchases = {} }
 *     if not table.find(wallet.purchases, receipt.PurchaseId) then
 *       table.insert(wallet.purchases, receipt.PurchaseId)
 *       wallet.gems += 100
 *     end
 *     return wallet
 *   end)
 *   return if ok then Decision.PurchaseGranted else Decision.NotProcessedYet
 * end
 * }</pre>
 */
@RuleInfo(id = "receipt-not-idempotent", level = Level.WARNING)
public final class ReceiptNotIdempotent implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (ReceiptHandler handler : Receipts.of(analysis).handlers()) {
      ReceiptHandler.Repeatable repeatable = handler.repeatable();
      if (repeatable != null) {
        reporter.report(finding(handler, repeatable));
      }
    }
  }

  private static Finding finding(ReceiptHandler handler, ReceiptHandler.Repeatable repeatable) {
    String flaw =
        switch (repeatable.flaw()) {
          case ID_NOT_SAVED -> "its PurchaseId is not saved with the grant";
          case ID_NOT_CHECKED -> "its saved PurchaseId is not checked before the grant";
          case ID_SAVED_APART -> "its PurchaseId and the grant are saved by different writes";
        };
    Story story =
        new Story().at(repeatable.grant(), "the first delivery adds to the player's save");
    Site id = repeatable.id();
    if (id != null) {
      story.at(
          id,
          repeatable.flaw() == ReceiptHandler.Flaw.ID_SAVED_APART
              ? "the server can stop with only one of the grant and this id stored"
              : "the id is stored here");
    }
    Span span = Excerpts.head(handler.entry().site());
    story.at(span, "the answer is lost, so the receipt comes again and is paid a second time");
    return Finding.at(span, "a receipt that is delivered twice pays twice: " + flaw)
        .withTrace(story.steps())
        .withHelp(
            "keep recent PurchaseIds in the player's save, skip the grant for a known one, and store the id and the grant in one write");
  }
}
