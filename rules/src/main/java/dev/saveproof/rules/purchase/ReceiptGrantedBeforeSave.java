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
import dev.saveproof.analyzer.story.Story;

/**
 * Reports a purchase that is confirmed before what it bought is stored.
 *
 * <h2>Why it matters</h2>
 *
 * Once a handler answers {@code PurchaseGranted}, Roblox keeps the Robux and never sends that
 * receipt again. If the server crashes or the next save fails, the player has paid for nothing.
 *
 * <h2>What counts</h2>
 *
 * A handler of {@code ProcessReceipt} or {@code BindReceiptHandler} changes saved state, and can
 * confirm the purchase with no write after the change, although the write failed, or although the
 * save has not loaded. A library's {@code Profile:Save()} only starts a write. A handler that
 * trusts a purchase id which a failed write left in memory gets a warning. Grants that are never
 * saved, such as a respawn, are not reported.
 *
 * <h2>Bad</h2>
 *
 * <pre>{@code
 * local Decision = Enum.ProductPurchaseDecision
 * Players.PlayerAdded:Connect(load)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
 *   local player = Players:GetPlayerByUserId(receipt.PlayerId)
 *   if not player or not coins[player] then return Decision.NotProcessedYet end
 *   coins[player] += 100
 *   return Decision.PurchaseGranted
 * end
 * }</pre>
 *
 * <h2>Good</h2>
 *
 * <pre>{@code
 * local Decision = Enum.ProductPurchaseDecision
 * Players.PlayerAdded:Connect(load)
 * Players.PlayerRemoving:Connect(function(player) save(player) end)
 * game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
 *   local player = Players:GetPlayerByUserId(receipt.PlayerId)
 *   if not player or not coins[player] then return Decision.NotProcessedYet end
 *   coins[player] += 100
 *   return if save(player) then Decision.PurchaseGranted else Decision.NotProcessedYet
 * end
 * }</pre>
 */
@RuleInfo(id = "receipt-granted-before-save", level = Level.ERROR)
public final class ReceiptGrantedBeforeSave implements Rule {
  @Override
  public void check(Analysis analysis, Reporter reporter) {
    for (ReceiptHandler handler : Receipts.of(analysis).handlers()) {
      ReceiptHandler.Unsaved unsaved = handler.unsaved();
      if (unsaved != null) {
        reporter.report(finding(handler, unsaved));
      }
    }
  }

  private static Finding finding(ReceiptHandler handler, ReceiptHandler.Unsaved unsaved) {
    Story story = new Story().entry(handler.entry());
    Site step = unsaved.step() == null ? unsaved.grant() : unsaved.step();
    String changes = "this changes the player's saved state";
    Span answer = unsaved.answer().span();
    String confirmed = "Roblox is told that the purchase is done, and never sends it again";
    return switch (unsaved.cause()) {
      case NO_WRITE ->
          Finding.at(answer, "this purchase is confirmed before it is saved, so a crash loses it")
              .withTrace(
                  story
                      .at(unsaved.grant(), changes + ", in memory only")
                      .at(answer, confirmed)
                      .steps())
              .withHelp(
                  "save at once, and confirm the purchase only when that write is known to have succeeded; otherwise answer NotProcessedYet");
      case WRITE_FAILS ->
          Finding.at(answer, "this purchase is confirmed even if saving it fails")
              .withTrace(
                  story
                      .at(unsaved.grant(), changes)
                      .at(step, "this write fails")
                      .at(answer, confirmed)
                      .steps())
              .withHelp("wait for the write, and answer NotProcessedYet unless it succeeded");
      case NOT_LOADED ->
          Finding.at(
                  answer,
                  "a purchase that arrives before the save has loaded is confirmed, and never given")
              .withTrace(
                  story
                      .at(step, "the save has not loaded yet, so the grant is skipped")
                      .at(answer, confirmed)
                      .steps())
              .withHelp("wait for the load, and answer NotProcessedYet if there is no save");
      case REMEMBERED_ID ->
          Finding.at(
                  answer,
                  "after a failed save, the next delivery confirms this purchase without saving it")
              .withTrace(
                  story
                      .at(unsaved.grant(), "the purchase's id is noted in memory")
                      .at(step, "this write fails, and the id stays")
                      .at(
                          answer,
                          "the receipt comes again, and the id is taken as proof that it was saved")
                      .steps())
              .withHelp("for a known id, skip the grant but still save before confirming")
              .withLevel(Level.WARNING);
    };
  }
}
