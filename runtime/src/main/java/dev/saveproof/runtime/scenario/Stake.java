package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.service.Receipts;
import dev.saveproof.runtime.stage.Stage;
import org.jspecify.annotations.Nullable;

/** What the player of a mix has to lose. */
interface Stake {
  /** A step of play in a long stay. */
  void meanwhile(Server server);

  /** The last thing before a departure. Tells whether there is then something to lose. */
  boolean atLast(Server server, Visit.Extra extra, boolean isUndisturbed);

  /** Progress in the witnesses. */
  record Progress(Stage stage) implements Stake {
    @Override
    public void meanwhile(Server server) {
      stage.progressIfAccepted(server);
    }

    @Override
    public boolean atLast(Server server, Visit.Extra extra, boolean isUndisturbed) {
      return isUndisturbed ? stage.progress(server) : stage.progressIfAccepted(server);
    }
  }

  /** A purchase, and no progress, which would drown the goods in larger numbers. */
  final class Purchase implements Stake {
    private final Stage stage;
    private final @Nullable Product product;
    private Receipts.@Nullable Receipt receipt;

    /** Without a product, nothing is bought. */
    Purchase(Stage stage, @Nullable Product product) {
      this.stage = stage;
      this.product = product;
    }

    @Override
    public void meanwhile(Server server) {}

    @Override
    public boolean atLast(Server server, Visit.Extra extra, boolean isUndisturbed) {
      if (product != null
          && receipt == null
          && extra.buys()
          && server.players().isHere(User.FIRST)) {
        receipt =
            stage
                .world()
                .receipts()
                .purchase(
                    server, User.FIRST, product.id(), extra == Visit.Extra.REDELIVERY ? 1 : 0);
      }
      return receipt != null;
    }

    boolean wasGranted() {
      return receipt != null && receipt.grants() > 0;
    }
  }
}
