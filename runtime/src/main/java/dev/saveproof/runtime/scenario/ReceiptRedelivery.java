package dev.saveproof.runtime.scenario;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.service.Receipts;
import dev.saveproof.runtime.engine.store.Fate;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Discrepancy;
import dev.saveproof.runtime.stage.Stage;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A receipt comes again, as it does whenever no answer that grants it has registered. */
final class ReceiptRedelivery implements Playbook {
  private static final double HANDLING_SECONDS = 60;

  /** Why the receipt is still open after its first delivery. */
  private enum Mishap {
    NONE,
    ANSWER_LOST,
    WRITES_FAIL,
    CRASH_AFTER_WRITE
  }

  private final Products products;

  ReceiptRedelivery(Products products) {
    this.products = products;
  }

  @Override
  public Plan plan(Findings findings) {
    return products.plan(
        product ->
            List.of(
                trial(product, "same-server", Mishap.ANSWER_LOST, false),
                trial(product, "next-server", Mishap.ANSWER_LOST, true),
                trial(product, "after-failed-writes", Mishap.WRITES_FAIL, false),
                trial(product, "after-crash", Mishap.CRASH_AFTER_WRITE, true)));
  }

  private static Trial trial(Product product, String name, Mishap mishap, boolean moves) {
    return new Trial(
        product.trialId() + "-" + name,
        Trial.Length.SHORT,
        stage -> play(stage, product, mishap, moves));
  }

  private static Trial.Ending play(Stage stage, Product product, Mishap mishap, boolean moves) {
    Receipts.Receipt receipt = buy(stage, product, mishap, moves);
    // The same run without the mishap tells what one purchase comes to.
    Stage once = stage.again();
    buy(once, product, Mishap.NONE, moves);
    return new Trial.Ending(
        stage, receipt.grants() > 0 && receipt.answers() > 1, doubled(product, once, stage));
  }

  /** The first field that holds more than one purchase brings, if any does. */
  private static List<Discrepancy> doubled(Product product, Stage once, Stage twice) {
    for (Field field :
        Stream.concat(Stream.of(product.goods()), product.counters().stream()).toList()) {
      double owed = Product.stored(once, field);
      double paid = Product.stored(twice, field);
      if (paid - owed > (field.equals(product.goods()) ? product.amount() / 2 : 0)) {
        return List.of(
            new Discrepancy(User.FIRST, field, Discrepancy.Kind.DELIVERED_TWICE, owed, paid, 0));
      }
    }
    return List.of();
  }

  private static Receipts.Receipt buy(Stage stage, Product product, Mishap mishap, boolean moves) {
    double patience =
        (product.isSlow() || stage.knowledge().needsAutosave())
            ? CalmVisit.UNTIL_AUTOSAVE
            : HANDLING_SECONDS;
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    double handledAt = stage.now() + patience;
    int earlier = stage.world().journal().requests().size();
    if (mishap == Mishap.WRITES_FAIL) {
      Faults.every(stage, request -> request.call().writes(), Fate::fail);
    }
    Receipts receipts = stage.world().receipts();
    Receipts.Receipt receipt =
        receipts.purchase(server, User.FIRST, product.id(), mishap == Mishap.ANSWER_LOST ? 1 : 0);
    BooleanSupplier hasWritten =
        () ->
            stage.world().journal().requests().stream().skip(earlier).anyMatch(Request::wasApplied);
    if (mishap == Mishap.CRASH_AFTER_WRITE && stage.world().runUntil(hasWritten, patience)) {
      stage.crash(server);
    }
    stage.await(handledAt - stage.now());
    stage.world().network().recover();
    if (moves) {
      stage.finish();
      stage.await(Stage.OPENS_AT);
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
  public boolean worksWithoutWitness() {
    return true;
  }
}
