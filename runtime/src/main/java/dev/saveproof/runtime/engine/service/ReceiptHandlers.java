package dev.saveproof.runtime.engine.service;

import dev.saveproof.runtime.engine.Connection;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.datatype.EnumItem;
import dev.saveproof.runtime.engine.instance.Bindings;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.vm.Args;
import dev.saveproof.runtime.vm.LuauError;
import dev.saveproof.runtime.vm.LuauFunction;
import dev.saveproof.runtime.vm.Numbers;
import dev.saveproof.runtime.vm.Table;
import dev.saveproof.runtime.vm.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which of a server's functions handles the receipts of a product. */
public final class ReceiptHandlers {
  private static final String CATCH_ALL = "receipts of DeveloperProduct";

  private ReceiptHandlers() {}

  public static void bind(Bindings bind) {
    bind.method("MarketplaceService.BindReceiptHandler", ReceiptHandlers::register);
  }

  /** Handlers are kept as connections; a filtered one has its products noted on the service. */
  private static Connection register(Instance market, Args args) {
    String type = "receipts of " + args.object(1, EnumItem.class, "ReceiptType").name();
    List<String> claims = new ArrayList<>();
    if (args.get(3) instanceof Table products) {
      products.forEach((index, product) -> claims.add(type + " " + Values.toStringOrNull(product)));
    } else {
      claims.add(type);
    }
    if (claims.stream().anyMatch(claim -> claimed(market, claim) != null)) {
      throw new LuauError("a receipt handler is already bound for this type and product");
    }
    Connection connection = market.signal("receipts").connect(args.function(2), false);
    claims.forEach(claim -> market.with(claim, connection));
    return connection;
  }

  private static @Nullable Object claimed(Instance market, String claim) {
    return market.stored(claim) instanceof Connection bound && bound.isConnected()
        ? bound.handler()
        : null;
  }

  static @Nullable Object handlerFor(Server server, double productId) {
    Instance market = server.dataModel().service("MarketplaceService");
    Object handler = claimed(market, CATCH_ALL + " " + Numbers.format(productId));
    handler = handler != null ? handler : claimed(market, CATCH_ALL);
    return handler != null ? handler : market.stored("ProcessReceipt");
  }

  /** Every function that handles receipts on a server. */
  public static List<Object> all(Server server) {
    Instance market = server.dataModel().service("MarketplaceService");
    List<Object> handlers = new ArrayList<>(market.signal("receipts").handlers());
    if (market.stored("ProcessReceipt") instanceof LuauFunction callback) {
      handlers.add(callback);
    }
    return handlers;
  }
}
