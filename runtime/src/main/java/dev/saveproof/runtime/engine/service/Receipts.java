package dev.saveproof.runtime.engine.service;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.World;
import dev.saveproof.runtime.engine.datatype.EnumItem;
import dev.saveproof.runtime.engine.datatype.EnumType;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.vm.Closure;
import dev.saveproof.runtime.vm.Location;
import dev.saveproof.runtime.vm.Numbers;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import java.util.ArrayList;
import java.util.List;

/** The purchases that players have paid for, each open until some server's answer registers. */
public final class Receipts {
  /** How every PurchaseId begins. */
  public static final String ID_PREFIX = "c0ffee5a1e";

  /** One purchase of a developer product. */
  public static final class Receipt {
    private final String purchaseId;
    private final User buyer;
    private final double productId;
    private boolean isOpen = true;
    private int answersToLose;
    private int deliveries;
    private int answers;
    private int grants;

    Receipt(String purchaseId, User buyer, double productId, int answersToLose) {
      this.purchaseId = purchaseId;
      this.buyer = buyer;
      this.productId = productId;
      this.answersToLose = answersToLose;
    }

    /** Takes it back, so that it is never delivered again. */
    public void withdraw() {
      isOpen = false;
    }

    /** How often a handler has finished with it, whatever came of that. */
    public int answers() {
      return answers;
    }

    /** How often a server has answered that it granted the purchase. */
    public int grants() {
      return grants;
    }
  }

  private final World world;
  private final List<Receipt> receipts = new ArrayList<>();

  public Receipts(World world) {
    this.world = world;
  }

  /** A player pays. The first {@code answersToLose} grants fail to register. */
  public Receipt purchase(Server server, User buyer, double productId, int answersToLose) {
    Receipt receipt =
        new Receipt(
            String.format("%s%022x", ID_PREFIX, receipts.size() + 1),
            buyer,
            productId,
            answersToLose);
    receipts.add(receipt);
    note(server, receipt, "the player buys product " + Numbers.format(productId), List.of());
    deliverOpen(server, buyer);
    Instance market = server.dataModel().service("MarketplaceService");
    server.perform(() -> market.fire("PromptProductPurchaseFinished", buyer.id(), productId, true));
    return receipt;
  }

  /** Hands a server all of a player's open receipts. */
  public void deliverOpen(Server server, User buyer) {
    for (Receipt receipt : List.copyOf(receipts)) {
      if (receipt.isOpen && receipt.buyer.equals(buyer) && server.players().of(buyer) != null) {
        server.perform(() -> deliver(server, receipt));
      }
    }
  }

  private void deliver(Server server, Receipt receipt) {
    Object handler = ReceiptHandlers.handlerFor(server, receipt.productId);
    if (handler == null) {
      receipt.isOpen = false;
      return;
    }
    List<Location> at =
        handler instanceof Closure closure ? List.of(closure.location()) : List.of();
    if (receipt.deliveries++ > 0) {
      note(server, receipt, "the same receipt arrives again", at);
    }
    server
        .scheduler()
        .spawn(
            handler,
            Values.of(info(server, receipt)),
            results -> {
              receipt.answers++;
              if (Values.first(results) instanceof EnumItem answer
                  && (answer.name().equals("PurchaseGranted")
                      || answer.name().equals("Processed"))) {
                receipt.grants++;
                boolean isLost = receipt.answersToLose-- > 0;
                receipt.isOpen &= isLost;
                note(
                    server,
                    receipt,
                    "the handler answers "
                        + answer.name()
                        + (isLost ? ", which fails to register" : ""),
                    at);
              }
            });
  }

  private static Table info(Server server, Receipt receipt) {
    Table info = server.vm().newTable();
    info.set("PurchaseId", receipt.purchaseId);
    info.set("PlayerId", receipt.buyer.id());
    info.set("ProductId", receipt.productId);
    info.set("PlaceIdWherePurchased", ServiceMembers.PLACE_ID);
    info.set("CurrencySpent", 100);
    info.set("CurrencyType", EnumType.item("CurrencyType", "Robux"));
    info.set("ProductPurchaseChannel", EnumType.item("ProductPurchaseChannel", "InExperience"));
    info.set("ReceiptType", EnumType.item("ReceiptType", "DeveloperProduct"));
    return info;
  }

  private void note(Server server, Receipt receipt, String text, List<Location> at) {
    world.journal().note(server, Journal.Topic.RECEIPT, receipt.buyer, text, at);
  }
}
