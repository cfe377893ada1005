package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.service.Receipts;
import dev.saveproof.runtime.engine.store.Fate;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.stage.Audit;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Discrepancy;
import dev.saveproof.runtime.stage.Stage;
import java.util.List;
import java.util.Set;

/** The server dies the moment that its handler has answered that a purchase is granted. */
final class ReceiptCrash implements Playbook {
  private static final double PATIENCE_SECONDS = CalmVisit.UNTIL_AUTOSAVE;
  private static final double OUTAGE_SECONDS = 90;
  private static final double LOAD_SECONDS = 3;

  private enum Trouble {
    NONE,
    WRITES_FAIL,
    /** Roblox delivers a player's open receipts as they join. */
    STILL_LOADING
  }

  private final Products products;

  ReceiptCrash(Products products) {
    this.products = products;
  }

  @Override
  public Plan plan(Findings findings) {
    return products.plan(
        product -> {
          String id = product.trialId();
          return List.of(
              new Trial(id, Trial.Length.SHORT, stage -> play(stage, product, Trouble.NONE)),
              new Trial(
                  id + "-writes-fail",
                  Trial.Length.SHORT,
                  stage -> play(stage, product, Trouble.WRITES_FAIL)),
              new Trial(
                  id + "-during-load",
                  Trial.Length.SHORT,
                  stage -> play(stage, product, Trouble.STILL_LOADING)));
        });
  }

  private static Trial.Ending play(Stage stage, Product product, Trouble trouble) {
    boolean writesFail = trouble == Trouble.WRITES_FAIL;
    Server server = enter(stage, trouble);
    if (writesFail) {
      Faults.every(stage, request -> request.call().writes(), Fate::fail);
    }
    Receipts.Receipt receipt =
        stage.world().receipts().purchase(server, User.FIRST, product.id(), 0);
    stage
        .world()
        .runUntil(() -> receipt.answers() > 0, writesFail ? OUTAGE_SECONDS : PATIENCE_SECONDS);
    if (writesFail && receipt.grants() == 0) {
      // The handler may take the id that it noted in memory for proof of a save.
      stage.world().receipts().deliverOpen(server, User.FIRST);
      stage.world().runUntil(() -> receipt.answers() > 1, OUTAGE_SECONDS);
    }
    if (receipt.grants() == 0) {
      return new Trial.Ending(stage, false, List.of());
    }
    double crashAt = stage.now();
    crashAndReturn(stage, server);

    // The same run without the purchase tells what the goods would have come to anyway.
    Stage unbought = stage.again();
    Server twin = enter(unbought, trouble);
    unbought.await(crashAt - unbought.now());
    crashAndReturn(unbought, twin);
    double owed = product.stored(unbought) + product.amount();
    boolean isMissing = product.stored(stage) < owed - product.amount() / 2;
    Discrepancy missing =
        new Discrepancy(
            User.FIRST,
            product.goods(),
            Discrepancy.Kind.UNDELIVERED,
            owed,
            product.stored(stage),
            0);
    return new Trial.Ending(stage, true, isMissing ? List.of(missing) : List.of());
  }

  private static Server enter(Stage stage, Trouble trouble) {
    Server server = stage.open();
    if (trouble == Trouble.STILL_LOADING) {
      Faults.Armed read =
          Faults.every(
              stage, request -> request.call().reads(), fate -> fate.answerAfter(LOAD_SECONDS));
      stage.join(server, User.FIRST);
      stage.world().runUntil(read::hasFired, stage.knowledge().loadSeconds() + 1);
      stage.await(1);
    } else {
      stage.arrive(server, User.FIRST);
    }
    return server;
  }

  /** The next visit may still hand over what a record of the purchase says is due. */
  private static void crashAndReturn(Stage stage, Server server) {
    stage.crash(server);
    stage.world().network().recover();
    Audit.returnsLater(stage, User.FIRST);
  }

  @Override
  public Set<Variant> guesses() {
    return Set.of();
  }

  @Override
  public String whatHeld() {
    return "Each purchase was stored before it was acknowledged.";
  }

  @Override
  public boolean worksWithoutWitness() {
    return true;
  }
}
