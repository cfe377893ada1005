package dev.saveproof.runtime.stage;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.memory.Move;
import dev.saveproof.runtime.memory.Spot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Changes players' data in memory as play would, and books what is then owed to them. */
final class Progress {
  private static final int SECONDS_BETWEEN_SCRIPT_CALLS = 10;

  private final Server server;
  private final List<Lever> levers;
  private final Ledger ledger;
  private Holdings holdings;

  /** What was changed for one player in one save. */
  private record Change(
      Instance player, Map<Spot, Object> before, Map<Lever.Grip, List<Spot>> spots, double total) {}

  Progress(Server server, List<Lever> levers, Ledger ledger, Holdings holdings) {
    this.server = server;
    this.levers = levers;
    this.ledger = ledger;
    this.holdings = holdings;
  }

  /** Makes a step of progress in every save, and returns the players for whom any was made. */
  Set<User> make(List<Instance> players, boolean isProvisional) {
    Set<User> progressed = new LinkedHashSet<>();
    Set<Spot> changedAlready = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Lever lever : levers) {
      if (lever.copy() == Lever.NO_COPY) {
        players.stream()
            .filter(player -> moveAlone(player, lever, isProvisional))
            .forEach(player -> progressed.add(player.state(User.class)));
        continue;
      }
      List<Change> changes = new ArrayList<>();
      for (Instance player : players) {
        Change change = change(player, lever, changedAlready);
        if (!change.spots.isEmpty()) {
          changes.add(change);
        }
      }
      for (Change change : followed(lever, changes)) {
        change.spots.forEach((grip, spots) -> book(change.player, grip, spots, isProvisional));
        progressed.add(change.player.state(User.class));
      }
    }
    return progressed;
  }

  /** Calls the lever's move, and books whatever that raised. */
  private boolean moveAlone(Instance player, Lever lever, boolean isProvisional) {
    User user = player.state(User.class);
    Map<Lever.Grip, Double> before = new LinkedHashMap<>();
    lever.grips().forEach(grip -> before.put(grip, holdings.highest(user, grip)));
    holdings.follow(player, lever, requireNonNull(lever.move()));
    before
        .entrySet()
        .removeIf(
            old -> old.getValue() == 0 || holdings.highest(user, old.getKey()) <= old.getValue());
    before.forEach(
        (grip, old) ->
            ledger.bookGain(
                player, grip.witness(), holdings.highest(user, grip) - old, isProvisional));
    return !before.isEmpty();
  }

  private Change change(Instance player, Lever lever, Set<Spot> changedAlready) {
    User user = player.state(User.class);
    Map<Lever.Grip, List<Spot>> chosen = new LinkedHashMap<>();
    Map<Spot, Object> before = new LinkedHashMap<>();
    Map<Spot, Object> after = new LinkedHashMap<>();
    for (Lever.Grip grip : lever.grips()) {
      Witness witness = grip.witness();
      // A flag is earned once: setting it again would hide that it had been lost.
      boolean isSpent = !witness.isCounter() && ledger.hasProgress(user, witness);
      List<Spot> spots = isSpent ? List.of() : copies(holdings.loaded(user, grip), lever.copy());
      for (Spot spot : spots) {
        chosen.put(grip, spots);
        if (changedAlready.add(spot)) {
          before.put(spot, requireNonNull(spot.get()));
          after.put(
              spot,
              witness.isCounter()
                  ? (Object) (spot.number() + ledger.nextStep(user, witness))
                  : !Boolean.FALSE.equals(witness.mark()));
        }
      }
    }
    apply(player, lever, after);
    return new Change(
        player, before, chosen, lever.move() == null ? 0 : holdings.total(user, lever));
  }

  private static List<Spot> copies(List<Spot> spots, int copy) {
    if (copy == Lever.EVERY_COPY) {
      return spots;
    }
    return copy == Lever.NO_COPY || copy >= spots.size() ? List.of() : List.of(spots.get(copy));
  }

  /** Tables and flags come first, so that the handlers of a Value see a consistent state. */
  private void apply(Instance player, Lever lever, Map<Spot, Object> values) {
    values.forEach(
        (spot, value) -> {
          if (!spot.isInInstance()) {
            spot.set(value);
          }
          if (lever.raisesFlags()) {
            holdings.flags().raise(spot, player);
          }
        });
    values.forEach(
        (spot, value) -> {
          if (spot.isInInstance()) {
            server.perform(() -> spot.set(value));
          }
        });
  }

  /** Calls the lever's move, and takes back each change that the game did not follow up. */
  private List<Change> followed(Lever lever, List<Change> changes) {
    Lever.Follow follow = lever.move();
    if (follow == null) {
      return changes;
    }
    changes.forEach(change -> holdings.follow(change.player, lever, follow));
    Predicate<Change> rose =
        change ->
            !follow.mustRaise()
                || holdings.total(change.player.state(User.class), lever) > change.total;
    Set<Change> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    changes.stream().filter(rose).forEach(kept::add);
    if (kept.size() < changes.size()) {
      // A game whose state is immutable has put the new values in new tables.
      holdings = new Holdings(server, levers);
      changes.stream().filter(rose.and(this::wasMoved)).forEach(kept::add);
    }
    changes.stream()
        .filter(change -> !kept.contains(change))
        .forEach(change -> apply(change.player, lever, change.before));
    return changes.stream().filter(kept::contains).toList();
  }

  /** If not, a higher number elsewhere is only one that some setter has kept under that name. */
  private boolean wasMoved(Change change) {
    User user = change.player.state(User.class);
    Set<Object> holders = Collections.newSetFromMap(new IdentityHashMap<>());
    change.spots.keySet().stream()
        .flatMap(grip -> holdings.loaded(user, grip).stream())
        .forEach(spot -> holders.add(spot.holder()));
    return change.spots.values().stream()
        .flatMap(List::stream)
        .anyMatch(spot -> !holders.contains(spot.holder()));
  }

  private void book(Instance player, Lever.Grip grip, List<Spot> spots, boolean isProvisional) {
    ledger.book(
        player,
        grip.witness(),
        spots.stream().mapToDouble(Spot::number).filter(Double::isFinite).summaryStatistics(),
        isProvisional);
  }

  /**
   * Adds 1 to a counter of each save, loaded or not, without booking anything.
   *
   * @param isEager whether to do what makes the game save, if a player can
   */
  void fidget(Instance player, int second, boolean isEager) {
    User user = player.state(User.class);
    for (Lever lever : levers) {
      Map<Spot, Object> values = new LinkedHashMap<>();
      for (Lever.Grip grip : lever.grips().subList(0, Math.min(1, lever.grips().size()))) {
        for (Spot spot : copies(holdings.any(user, grip), lever.copy())) {
          values.put(
              spot,
              spot.get() instanceof Double number
                  ? (Object) (number + 1)
                  : requireNonNull(spot.get()));
        }
      }
      Map<Spot, Object> ceilings = ceilingsOfUnloaded(user, lever);
      apply(player, lever, values);
      Lever.Follow follow = isEager && lever.eager() != null ? lever.eager() : lever.move();
      // Players set the pace of remotes and touches. How often scripts call a function is unknown.
      if (follow != null
          && (follow.move().trigger() != Move.Trigger.SCRIPT
              || second % SECONDS_BETWEEN_SCRIPT_CALLS == 0)) {
        holdings.follow(player, lever, follow);
      }
      ceilings.entrySet().removeIf(most -> most.getKey().number() <= (Double) most.getValue());
      apply(player, lever, ceilings);
    }
  }

  /** Play on top of the defaults must not reach a small mark, or the lost save would look whole. */
  private Map<Spot, Object> ceilingsOfUnloaded(User user, Lever lever) {
    Map<Spot, Object> ceilings = new LinkedHashMap<>();
    for (Lever.Grip grip : lever.grips()) {
      Witness witness = grip.witness();
      for (Spot spot : witness.isCounter() ? holdings.any(user, grip) : List.<Spot>of()) {
        if (spot.number() <= witness.start() - 1) {
          ceilings.put(spot, witness.start() - 1);
        }
      }
    }
    return ceilings;
  }
}
