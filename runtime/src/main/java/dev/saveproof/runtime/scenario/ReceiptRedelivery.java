package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.service.Receipts;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Discrepancy;
import dev.saveproof.runtime.stage.Lever;
import dev.saveproof.runtime.stage.Stage;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The answer to a receipt fails to register, so the receipt comes again. */
final class ReceiptRedelivery implements Playbook {
  private static final double HANDLING_SECONDS = 20;

  @Override
  public Plan plan(Findings findings) {
    return Products.plan(
        findings,
        product -> {
          String id = "product-" + (long) product.id();
          return List.of(
              new Trial(
                  id + "-same-server", Trial.Length.SHORT, stage -> play(stage, product, false)),
              new Trial(
                  id + "-next-server", Trial.Length.SHORT, stage -> play(stage, product, true)));
        });
  }

  private static Trial.Ending play(Stage stage, Product product, boolean moves) {
    Receipts.Receipt receipt = buy(stage, product, moves, 1);
    // The same run with an answer that registers tells what one purchase comes to.
    Stage once = stage.again();
    buy(once, product, moves, 0);
    boolean isDoubled = product.stored(stage) > product.stored(once) + product.amount() / 2;
    Discrepancy doubled =
        new Discrepancy(
            User.FIRST,
            product.goods(),
            Discrepancy.Kind.DELIVERED_TWICE,
            product.stored(once),
            product.stored(stage),
            0);
    return new Trial.Ending(
        stage,
        receipt.grants() > 0 && receipt.answers() > 1,
        isDoubled ? List.of(doubled) : List.of());
  }

  private static Receipts.Receipt buy(
      Stage stage, Product product, boolean moves, int answersToLose) {
    boolean needsAutosave = stage.knowledge().levers().stream().anyMatch(Lever::needsAutosave);
    double patience = needsAutosave ? CalmVisit.UNTIL_AUTOSAVE : HANDLING_SECONDS;
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    Receipts receipts = stage.world().receipts();
    Receipts.Receipt receipt = receipts.purchase(server, User.FIRST, product.id(), answersToLose);
    stage.await(patience);
    if (moves) {
      stage.leave(server, User.FIRST);
      stage.await(3 * HANDLING_SECONDS);
      server = stage.open();
      stage.arrive(server, User.FIRST);
    }
    receipts.deliverOpen(server, User.FIRST);
    stage.await(patience);
    stage.finish();
    return receipt;
  }

  @Override
  public Set<Variant> guesses() {
    return EnumSet.of(Variant.TRANSFORM_RERUNS);
  }

  @Override
  public String whatHeld() {
    return "A receipt that arrived twice was paid out once.";
  }

  @Override
  public boolean worksWithoutProgress() {
    return true;
  }
}
