package dev.saveproof.runtime.probe;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.instance.Instance;
import dev.saveproof.runtime.memory.Move;
import dev.saveproof.runtime.memory.Spot;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.save.Words;
import dev.saveproof.runtime.stage.Holdings;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Lever;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.stage.Witness;
import dev.saveproof.runtime.vm.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Calls each of a game's likely functions in a throwaway visit, and sees what it does to a save.
 */
final class MoveSurvey {
  private static final int MAX_MOVES = 250;
  private static final int MAX_VISITS = 3;
  private static final int MAX_FRESH_LOOKS = 40;
  private static final double SOON = 1.5;

  /** Of two calls. A full server makes the chosen move over 16,000 times. */
  private static final long QUICK_COST = 4_000;

  private static final Set<String> NOTIFYING =
      Words.vocabulary("dirty mark changed touch update set");

  /**
   * What a move did to one save.
   *
   * @param repeats whether it raised a witness twice in a row, so has no cooldown
   * @param lowers whether it lowered any witness
   * @param raised the kinds of spot that it raised in place
   */
  private record Effect(
      Lever.Follow follow,
      boolean repeats,
      boolean lowers,
      boolean writesSoon,
      Set<Spot.Kind> raised,
      long cost) {
    boolean isQuickPlay() {
      return follow.move().isPlayers() && cost < QUICK_COST;
    }
  }

  private final Knowledge knowledge;
  private final Map<SaveKey, List<Effect>> effects = new HashMap<>();
  private final Map<SaveKey, Integer> copies = new HashMap<>();
  private final Set<Move> tried = new HashSet<>();
  private int freshLooks;

  MoveSurvey(Knowledge knowledge) {
    this.knowledge = knowledge;
    for (int visit = 0; visit < MAX_VISITS; visit++) {
      if (visit()) {
        break;
      }
    }
  }

  /** Returns false if a move spoiled the visit before all were tried. */
  private boolean visit() {
    Stage stage = new Stage(knowledge);
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    Holdings holdings = stage.holdings(server);
    for (Lever lever : knowledge.levers()) {
      copies.put(lever.key(), holdings.loaded(User.FIRST, lever.grips().get(0)).size());
    }
    for (Move move : holdings.moves().all().stream().limit(MAX_MOVES).toList()) {
      Instance player = server.players().of(User.FIRST);
      if (player == null || stage.world().runaway() != null) {
        return tried.isEmpty();
      } else if (tried.add(move)) {
        for (Lever lever : knowledge.levers()) {
          holdings = attempt(stage, player, holdings, lever, move);
        }
      }
    }
    return true;
  }

  private Holdings attempt(
      Stage stage, Instance player, Holdings holdings, Lever lever, Move move) {
    Witness aim = lever.grips().get(0).witness();
    Map<Spot, Double> before = new LinkedHashMap<>();
    lever
        .grips()
        .forEach(
            grip ->
                holdings.loaded(User.FIRST, grip).stream()
                    .filter(spot -> grip.witness().isCounter())
                    .forEach(spot -> before.put(spot, spot.number())));
    int requests = stage.world().journal().requestsFor(User.FIRST).size();
    Lever.Follow follow = new Lever.Follow(move, aim, true);

    double start = holdings.total(User.FIRST, lever);
    long costBefore = stage.world().cost();
    Holdings once = make(stage, player, holdings, lever, follow);
    double first = once.total(User.FIRST, lever);
    boolean lowers =
        before.entrySet().stream().anyMatch(spot -> spot.getKey().number() < spot.getValue());
    Set<Spot.Kind> raised =
        before.keySet().stream()
            .filter(spot -> spot.number() > requireNonNull(before.get(spot)))
            .map(spot -> spot.signature().kind())
            .collect(Collectors.toSet());
    Holdings twice = first > start ? make(stage, player, once, lever, follow) : once;
    long cost = stage.world().cost() - costBefore;
    boolean repeats = twice.total(User.FIRST, lever) > first;
    // What a move took away is put back, or the next ones would find no marks.
    before.forEach(
        (spot, value) -> {
          if (spot.number() < value) {
            player.server().perform(() -> spot.set(value));
          }
        });

    stage.await(first > start ? SOON : 0);
    boolean writesSoon =
        stage.world().journal().requestsFor(User.FIRST).stream()
            .skip(requests)
            .anyMatch(request -> request.call().writes() && lever.key().covers(request));
    effects
        .computeIfAbsent(lever.key(), unused -> new ArrayList<>())
        .add(
            new Effect(
                new Lever.Follow(move, aim, first > start),
                repeats,
                lowers,
                writesSoon,
                raised,
                cost));
    return twice;
  }

  /** Makes a move. If the game's state is immutable, the holdings have to be looked up again. */
  private Holdings make(
      Stage stage, Instance player, Holdings holdings, Lever lever, Lever.Follow follow) {
    holdings.follow(player, lever, follow);
    boolean isFrozen =
        holdings.loaded(User.FIRST, lever.grips().get(0)).stream()
            .anyMatch(spot -> spot.holder() instanceof Table table && table.isFrozen());
    return (isFrozen || knowledge.levers().size() == 1)
            && freshLooks++ < (isFrozen ? 3 * MAX_FRESH_LOOKS : MAX_FRESH_LOOKS / 4)
        ? stage.holdings(player.server())
        : holdings;
  }

  /**
   * The moves that raise a witness. Those that do not save at once come first, and among them a
   * player's own, which leave out nothing that the game does around a change.
   */
  List<Lever.Follow> raising(SaveKey key, boolean repeats) {
    return effects.getOrDefault(key, List.of()).stream()
        .filter(effect -> effect.follow.mustRaise() && effect.repeats == repeats && !effect.lowers)
        .sorted(
            Comparator.comparing(Effect::writesSoon).thenComparing(effect -> !effect.isQuickPlay()))
        .map(Effect::follow)
        .toList();
  }

  /** A move of the player's own that raises a witness and saves at once, without a cooldown. */
  Lever.@Nullable Follow eager(SaveKey key) {
    return effects.getOrDefault(key, List.of()).stream()
        .filter(effect -> effect.repeats && effect.writesSoon && !effect.lowers)
        .filter(Effect::isQuickPlay)
        .map(Effect::follow)
        .findFirst()
        .orElse(null);
  }

  /** The kinds of spot that a move changes in one save; none if it replaces them. */
  Set<Spot.Kind> kindsRaisedBy(SaveKey key, Lever.Follow follow) {
    return effects.getOrDefault(key, List.of()).stream()
        .filter(effect -> effect.follow.equals(follow))
        .findFirst()
        .orElseThrow()
        .raised;
  }

  /** The moves that raise nothing, but may tell the game that there is something to save. */
  List<Lever.Follow> notifying(SaveKey key) {
    return effects.getOrDefault(key, List.of()).stream()
        .filter(effect -> !effect.follow.mustRaise() && !effect.lowers)
        .filter(effect -> effect.writesSoon || Words.hasAny(effect.follow.move().name(), NOTIFYING))
        .sorted(
            Comparator.comparing(
                (Effect effect) ->
                    Words.hasAny(effect.follow.move().name(), Set.of("dirty", "changed"))
                        ? 0
                        : effect.writesSoon ? 1 : 2))
        .map(Effect::follow)
        .toList();
  }

  /** How many spots hold a save's first witness, if there is a choice among them. */
  int copies(SaveKey key) {
    int count = copies.getOrDefault(key, 0);
    return count > 1 ? count : 0;
  }
}
