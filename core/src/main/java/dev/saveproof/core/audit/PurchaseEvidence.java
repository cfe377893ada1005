package dev.saveproof.core.audit;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.receipt.ReceiptHandler;
import dev.saveproof.analyzer.receipt.Receipts;
import dev.saveproof.analyzer.story.Excerpts;
import java.util.List;

/** What speaks for a game's receipt handlers. */
final class PurchaseEvidence {
  private PurchaseEvidence() {}

  static void gather(Subject subject, Dossier dossier) {
    List<ReceiptHandler> handlers = Receipts.of(subject.analysis).handlers();
    String blind = subject.blindSpot();
    if (handlers.isEmpty() && blind != null) {
      dossier.lacks(Item.PURCHASES, "no receipt handler was found, but " + blind, null);
    }
    for (ReceiptHandler handler : handlers) {
      Span at = Excerpts.head(handler.entry().site());
      if (handler.grants().isEmpty()) {
        dossier.lacks(
            Item.PURCHASES,
            "this handler is not seen to change saved state, which is right only for products that do not last",
            at);
        continue;
      }
      if (handler.unsaved() == null && !handler.writes().isEmpty()) {
        dossier.shows(
            Item.PURCHASES,
            "a purchase is written before it is acknowledged",
            Excerpts.head(handler.writes().get(0)));
      } else if (handler.unsaved() == null) {
        dossier.shows(
            Item.PURCHASES,
            "with the store failing, no way was found to acknowledge a purchase",
            at);
      }
      if (handler.repeatable() == null && !handler.ids().isEmpty()) {
        dossier.shows(
            Item.PURCHASES,
            "its `PurchaseId` is stored with it, so a second delivery grants nothing",
            Excerpts.head(handler.ids().get(0)));
      }
    }
  }
}
