package dev.saveproof.runtime.scenario;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.engine.service.Shutdown;
import dev.saveproof.runtime.stage.Audit;
import dev.saveproof.runtime.stage.Discrepancy;
import dev.saveproof.runtime.stage.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A run of the {@code random} scenario: one player's visits to two servers, each with its troubles.
 */
public final class Mix {
  private static final int MAX_VISITS = 4;
  private static final int ONE_IN = 8;
  private static final double HURRY_SECONDS = 0.5;

  /** Chance seldom finds these, so they always come first: a retry that meets the next visit. */
  private static final List<String> KNOWN_RACES =
      List.of(
          "a-calm-short-fails-hurry.a-calm-short-calm-rest",
          "a-calm-short-unanswered-hurry.b-calm-short-calm-rest");

  private final List<Visit> visits;
  private final List<Variant> flips;

  private Mix(List<Visit> visits, List<Variant> flips) {
    this.visits = List.copyOf(visits);
    this.flips = List.copyOf(flips);
  }

  /** The mix with this number. It does not depend on which others are run. */
  public static Mix of(long seed, int number) {
    if (number < KNOWN_RACES.size()) {
      return parse(KNOWN_RACES.get(number), List.of());
    }
    SplittableRandom random = new SplittableRandom(seed * 1_000_003 + number - KNOWN_RACES.size());
    List<Visit> visits =
        Stream.generate(() -> Visit.random(random))
            .limit(random.nextInt(2, MAX_VISITS + 1))
            .toList();
    List<Variant> flips =
        Stream.of(Variant.values()).filter(variant -> random.nextInt(ONE_IN) == 0).toList();
    List<Visit> enriched = new ArrayList<>(visits);
    if (random.nextBoolean()) {
      int chosen = random.nextInt(visits.size());
      enriched.set(chosen, visits.get(chosen).with(Visit.pick(random, Visit.Extra.values())));
    }
    return new Mix(enriched, flips);
  }

  /** Throws {@link IllegalArgumentException} for anything but the id of a mix's trial. */
  public static Mix parse(String trialId, List<Variant> flips) {
    return new Mix(Stream.of(trialId.split("\\.", -1)).map(Visit::parse).toList(), flips);
  }

  public List<Variant> flips() {
    return flips;
  }

  public Mix keepingFlips(Predicate<Variant> isKept) {
    return new Mix(visits, flips.stream().filter(isKept).toList());
  }

  public Trial trial(Products products) {
    long longStays = visits.stream().filter(visit -> visit.stay() == Visit.Stay.LONG).count();
    Trial.Length length =
        longStays == 0
            ? Trial.Length.SHORT
            : longStays == 1 ? Trial.Length.MEDIUM : Trial.Length.LONG;
    return new Trial(
        visits.stream().map(Visit::id).collect(Collectors.joining(".")),
        length,
        stage -> play(stage, products));
  }

  private Trial.Ending play(Stage stage, Products products) {
    boolean buys = visits.stream().anyMatch(visit -> visit.extra().buys());
    Product product =
        (buys ? products.all().stream() : Stream.<Product>empty())
            .filter(each -> each.standsOut(stage.knowledge()))
            .findFirst()
            .orElse(null);
    return product == null
        ? Trial.Ending.audited(stage, play(stage, new Stake.Progress(stage)))
        : buy(stage, product);
  }

  /** The same visits without the purchase tell what the goods would have come to anyway. */
  private Trial.Ending buy(Stage stage, Product product) {
    Stake.Purchase purchase = new Stake.Purchase(stage, product);
    play(stage, purchase);
    stage.finish();
    // A receipt that is still open comes again.
    Audit.returnsLater(stage, User.FIRST);
    List<Discrepancy> wiped =
        stage.ledger().discrepancies().stream()
            .filter(each -> each.kind() == Discrepancy.Kind.SHORT)
            .toList();
    if (!wiped.isEmpty() || !purchase.wasGranted()) {
      return new Trial.Ending(stage, false, wiped);
    }
    Stage unbought = stage.again();
    play(unbought, new Stake.Purchase(unbought, null));
    unbought.finish();
    Audit.returnsLater(unbought, User.FIRST);
    double owed = product.stored(unbought) + product.amount();
    double surplus = product.stored(stage) - owed;
    Discrepancy wrong =
        new Discrepancy(
            User.FIRST,
            product.goods(),
            surplus < 0 ? Discrepancy.Kind.UNDELIVERED : Discrepancy.Kind.DELIVERED_TWICE,
            owed,
            product.stored(stage),
            0);
    // Any other difference is not the purchase's.
    boolean isOnePurchaseOff =
        Math.abs(Math.abs(surplus) - product.amount()) < product.amount() / 2;
    return new Trial.Ending(stage, true, isOnePurchaseOff ? List.of(wrong) : List.of());
  }

  private boolean play(Stage stage, Stake stake) {
    // Each server is started beforehand, so that a player in a hurry never waits for one.
    long closings =
        visits.stream()
            .filter(visit -> visit.departure().compareTo(Visit.Departure.EMPTIES) >= 0)
            .count();
    long needed =
        Math.min(visits.size(), visits.stream().map(Visit::server).distinct().count() + closings);
    Deque<Server> spare = new ArrayDeque<>();
    while (spare.size() < needed) {
      spare.add(stage.open());
    }
    Map<Integer, Server> inUse = new HashMap<>();
    boolean hasProgress = false;
    for (int i = 0; i < visits.size(); i++) {
      Visit visit = visits.get(i);
      Server server =
          inUse.compute(
              visit.server(), (slot, old) -> old != null && old.isOpen() ? old : spare.remove());
      hasProgress |= visit.play(stage, requireNonNull(server), i, stake);
      if (visit.hurries() && i < visits.size() - 1) {
        stage.await(HURRY_SECONDS);
      } else {
        stage.drain();
        stage.await(Shutdown.DEADLINE_SECONDS);
        stage.world().network().recover();
      }
    }
    return hasProgress;
  }

  /** The mixes that are one step simpler, the biggest steps first. */
  public List<Mix> simpler() {
    List<Mix> simpler = new ArrayList<>();
    if (flips.size() > 1) {
      simpler.add(new Mix(visits, List.of()));
    }
    for (int i = visits.size() - 1; i >= 0 && visits.size() > 1; i--) {
      simpler.add(new Mix(without(visits, i), flips));
    }
    for (int i = 0; i < flips.size(); i++) {
      simpler.add(new Mix(visits, without(flips, i)));
    }
    for (int i = 0; i < visits.size(); i++) {
      for (Visit calmer : visits.get(i).calmer()) {
        List<Visit> changed = new ArrayList<>(visits);
        changed.set(i, calmer);
        simpler.add(new Mix(changed, flips));
      }
    }
    return simpler;
  }

  private static <T> List<T> without(List<T> items, int index) {
    List<T> rest = new ArrayList<>(items);
    rest.remove(index);
    return rest;
  }
}
