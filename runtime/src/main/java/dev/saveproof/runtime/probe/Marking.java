package dev.saveproof.runtime.probe;

import static java.util.Objects.requireNonNull;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Address;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.memory.Memory;
import dev.saveproof.runtime.memory.Spot;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.save.Leaves;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Lever;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.stage.Witness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The second step: plants marks in the saves, and sees which ones a calm visit keeps. */
final class Marking {
  private static final int SINGLE_TRIES = 3;
  private static final int MAX_GRIPS = 30;
  private static final int MAX_BISECTIONS = 16;
  private static final long NEGLIGIBLE_COST = 50_000;
  private static final String FOREIGN = "RareItem";

  /** A number that has grown more than this was computed afresh, not kept. */
  private static final double MAX_GROWTH = 1000;

  /** The witnesses, and where in memory those of each key were held. */
  record Result(Knowledge knowledge, Map<SaveKey, List<Lever.Grip>> grips) {}

  /** A spot with what it held just before the player left. */
  private record Seen(Spot spot, Object value) {}

  private record Round(Stage stage, List<Witness> kept, List<Seen> seen, boolean hadNewTrouble) {
    long keys() {
      return kept.stream().map(witness -> witness.field().key()).distinct().count();
    }

    boolean covers(SaveKey key) {
      return kept.stream().anyMatch(witness -> witness.field().key().equals(key));
    }

    boolean isBetterThan(Round other) {
      if (keys() != other.keys()) {
        return keys() > other.keys();
      }
      return hadNewTrouble != other.hadNewTrouble
          ? !hadNewTrouble
          : kept.size() > other.kept.size();
    }
  }

  private final Knowledge learned;
  private final Map<Field, Object> earned;
  private final Evidence evidence;
  private final Map<SaveKey, Map<Field, Object>> candidates = new LinkedHashMap<>();
  private final Marks marks = new Marks();
  private long unmarkedCost = -1;
  private int bisections;

  Marking(Knowledge learned, Map<Field, Object> earned, Evidence evidence) {
    this.learned = learned;
    this.earned = earned;
    this.evidence = evidence;
    learned.learned().keys().stream()
        .sorted(Comparator.comparing((SaveKey key) -> key.address().isOrdered()))
        .forEach(key -> candidates.put(key, Marks.candidates(key, learned.learned().valueOf(key))));
    candidates.keySet().removeIf(key -> !evidence.wasRead(key));
  }

  Result run() {
    List<Witness> all = new ArrayList<>();
    candidates
        .values()
        .forEach(own -> own.forEach((field, fresh) -> all.add(marks.usual(field, fresh))));
    earned.forEach(
        (field, text) -> all.add(new Witness(field, text, learned.learned().valueOf(field), 0)));
    Round best = round(all);
    Set<Witness> culprits = isHarmful(best) ? culprits(all) : Set.of();
    if (!culprits.isEmpty()) {
      List<Witness> gentle =
          all.stream()
              .map(
                  each ->
                      culprits.contains(each)
                          ? marks.small(each.field(), requireNonNull(each.fresh()))
                          : each)
              .toList();
      Round round = round(gentle);
      if (round.isBetterThan(best) || (isDear(best) && !round.kept.isEmpty())) {
        best = round;
        all.removeAll(culprits);
      }
    }
    best = better(best, withSmallRetries(all, best));
    for (int index = 0; index < SINGLE_TRIES && isLacking(best); index++) {
      best = better(best, withSingles(best, index));
    }
    best = isLacking(best) ? better(best, withLargeRetries(best)) : best;
    for (boolean asItem : List.of(false, true)) {
      best = isLacking(best) ? better(best, withForeignEntries(best, asItem)) : best;
    }
    if (best.stage.world().runaway() == null) {
      evidence.observe(best.stage);
    }
    return result(best);
  }

  /** Whether the marks broke a visit, or made it far dearer, as a large count of plots would. */
  private boolean isHarmful(Round round) {
    return round.hadNewTrouble || isDear(round);
  }

  private boolean isDear(Round round) {
    long cost = round.stage.world().cost();
    if (cost > NEGLIGIBLE_COST && unmarkedCost < 0) {
      unmarkedCost = round(List.of()).stage.world().cost();
    }
    return cost > NEGLIGIBLE_COST
        && cost > unmarkedCost + Math.max(NEGLIGIBLE_COST, unmarkedCost / 2);
  }

  /** The large marks that do harm by themselves; none if a visit has trouble without any. */
  private Set<Witness> culprits(List<Witness> all) {
    Set<Witness> found = new HashSet<>();
    List<Witness> large = all.stream().filter(Witness::isLarge).toList();
    if (!large.isEmpty() && !round(List.of()).hadNewTrouble) {
      bisect(large, found);
    }
    return found;
  }

  private void bisect(List<Witness> suspects, Set<Witness> found) {
    if (bisections++ >= MAX_BISECTIONS) {
      suspects.stream().filter(each -> !Marks.isWealth(each.field())).forEach(found::add);
    } else if (isHarmful(round(suspects))) {
      if (suspects.size() == 1) {
        found.addAll(suspects);
      } else {
        bisect(suspects.subList(0, suspects.size() / 2), found);
        bisect(suspects.subList(suspects.size() / 2, suspects.size()), found);
      }
    }
  }

  private boolean isLacking(Round round) {
    return round.hadNewTrouble || round.keys() < candidates.size();
  }

  private Round better(Round best, List<Witness> others) {
    if (others.isEmpty() || others.equals(best.kept)) {
      return best;
    }
    Round round = round(others);
    return round.isBetterThan(best) ? round : best;
  }

  /** A large mark that was dropped may have been clamped, or used as an exponent. */
  private List<Witness> withSmallRetries(List<Witness> tried, Round round) {
    List<Witness> witnesses = new ArrayList<>(round.kept);
    for (Witness witness : tried) {
      if (witness.isLarge()
          && witness.fresh() != null
          && round.kept.stream().noneMatch(kept -> kept.field().equals(witness.field()))) {
        witnesses.add(marks.small(witness.field(), witness.fresh()));
      }
    }
    return witnesses;
  }

  /** A small mark cannot be told from a count that rises by itself, as a speed can each second. */
  private List<Witness> withLargeRetries(Round round) {
    List<Witness> witnesses = new ArrayList<>(round.kept);
    candidates.forEach(
        (key, own) ->
            own.entrySet().stream()
                .filter(leaf -> !round.covers(key) && leaf.getValue() instanceof Double)
                .filter(leaf -> Marks.isSmall(leaf.getKey()))
                .limit(1)
                .forEach(leaf -> witnesses.add(marks.large(leaf.getKey(), leaf.getValue()))));
    return witnesses;
  }

  /** One mark may have spoiled the load for all the others, so tries one field of each key. */
  private List<Witness> withSingles(Round round, int index) {
    List<Witness> witnesses = new ArrayList<>(round.hadNewTrouble ? List.of() : round.kept);
    candidates.forEach(
        (key, own) -> {
          if (!own.isEmpty() && (round.hadNewTrouble || !round.covers(key))) {
            Field field = List.copyOf(own.keySet()).get(Math.min(index, own.size() - 1));
            witnesses.add(marks.usual(field, requireNonNull(own.get(field))));
          }
        });
    return witnesses;
  }

  /**
   * A save of empty tables or names may keep a new count, a new name in a list, or another name.
   */
  private List<Witness> withForeignEntries(Round round, boolean asItem) {
    List<Witness> witnesses = new ArrayList<>(round.kept);
    for (SaveKey key : candidates.keySet()) {
      Leaves.of(key, learned.learned().valueOf(key))
          .forEach(
              (field, value) -> {
                if (round.covers(key) || !Marks.mayMark(field)) {
                  return;
                }
                if (value.equals(List.of())) {
                  witnesses.add(
                      asItem
                          ? new Witness(field.then(0), FOREIGN, null, 0)
                          : marks.large(field.then(FOREIGN), null));
                } else if (asItem
                    && value instanceof String
                    && field.isFirstOfList()
                    && learned.learned().valueOf(field.container()) instanceof List<?> names) {
                  witnesses.add(
                      new Witness(field.container().then(names.size()), FOREIGN, null, 0));
                } else if (asItem
                    && value instanceof String
                    && candidates.getOrDefault(key, Map.of()).isEmpty()) {
                  witnesses.add(new Witness(field, FOREIGN, null, 0));
                }
              });
    }
    return witnesses;
  }

  private Round round(List<Witness> witnesses) {
    Stage stage = new Stage(learned.withWitnesses(witnesses));
    Server server = stage.open();
    stage.arrive(server, User.FIRST);
    List<Seen> seen =
        new Memory(server)
            .spots(name -> true).stream()
                .map(spot -> new Seen(spot, requireNonNull(spot.get())))
                .toList();
    stage.finish();
    List<Witness> kept = new ArrayList<>();
    for (Witness witness : stage.world().runaway() == null ? witnesses : List.<Witness>of()) {
      Object stored = witness.field().valueFor(User.FIRST, stage.world().backend());
      double drift = stored instanceof Double number ? number - witness.start() : 0;
      boolean isNear = witness.isLarge() ? drift < MAX_GROWTH * witness.start() : drift == 0;
      Witness settled = new Witness(witness.field(), witness.mark(), witness.fresh(), drift);
      if (witness.isKeptBy(stored) && isNear && isUsed(stage, settled, seen)) {
        kept.add(settled);
      }
    }
    return new Round(stage, kept, seen, evidence.hasNewTrouble(stage));
  }

  /** A mark that merely stays in the store proves nothing: the game must have taken it in. */
  private static boolean isUsed(Stage stage, Witness witness, List<Seen> seen) {
    List<Request> requests =
        stage.world().journal().requestsFor(User.FIRST).stream()
            .filter(witness.field().key()::covers)
            .toList();
    return requests.stream().anyMatch(Request::hasRead)
        && (requests.stream().anyMatch(Request::wasApplied) || !holders(witness, seen).isEmpty());
  }

  /** The spots that held a witness; those with its name, if the value alone could mislead. */
  private static List<Spot> holders(Witness witness, List<Seen> seen) {
    List<Spot> alike = seen.stream().filter(each -> holds(witness, each)).map(Seen::spot).toList();
    List<Spot> named =
        alike.stream()
            .filter(spot -> spot.name().equalsIgnoreCase(witness.field().name()))
            .toList();
    if (witness.isLarge() && witness.drift() == 0) {
      return alike;
    } else if (!named.isEmpty()) {
      return named;
    }
    return witness.isLarge()
        ? alike
        : alike.stream().filter(spot -> spot.isInInstance() || spot.name().equals("*")).toList();
  }

  private static boolean holds(Witness witness, Seen seen) {
    if (!witness.isLarge()) {
      return witness.fresh() != null
          && seen.spot.owner() != null
          && seen.value.equals(witness.mark() instanceof String ? true : witness.mark());
    }
    double stored = witness.start() + witness.drift();
    return seen.value instanceof Double number
        && (Math.abs(number - stored) <= Math.abs(witness.drift()) / 2
            || number == witness.start());
  }

  private Result result(Round round) {
    Map<SaveKey, List<Lever.Grip>> grips = new LinkedHashMap<>();
    for (Witness witness : round.kept) {
      List<Spot> spots = holders(witness, round.seen);
      boolean isOnStack = spots.stream().allMatch(Spot::isOnStack);
      Set<Spot.Signature> signatures =
          spots.stream()
              .filter(spot -> isOnStack || !spot.isOnStack())
              .map(Spot::signature)
              .collect(Collectors.toSet());
      if (!signatures.isEmpty()) {
        grips
            .computeIfAbsent(witness.field().key(), unused -> new ArrayList<>())
            .add(new Lever.Grip(witness, signatures, isOnStack));
      }
    }
    grips.replaceAll((key, own) -> safest(own));
    return new Result(withTiming(round), grips);
  }

  /**
   * Levels and flags steer the game, so progress is made in them only where there is nothing else.
   */
  private static List<Lever.Grip> safest(List<Lever.Grip> grips) {
    for (Predicate<Witness> kind :
        List.<Predicate<Witness>>of(Witness::isLarge, Witness::isCounter)) {
      List<Lever.Grip> chosen =
          grips.stream().filter(grip -> kind.test(grip.witness())).limit(MAX_GRIPS).toList();
      if (!chosen.isEmpty()) {
        return chosen;
      }
    }
    return grips.stream().limit(MAX_GRIPS).toList();
  }

  private Knowledge withTiming(Round round) {
    Journal journal = round.stage.world().journal();
    double[] comings =
        journal.entries().stream()
            .filter(entry -> entry.topic() == Journal.Topic.PLAYER)
            .mapToDouble(Journal.Entry::time)
            .toArray();
    double loadSeconds = 0;
    boolean mayLock = round.stage.world().memoryStores().isUsed();
    Set<Address> read = new HashSet<>();
    for (Request request : journal.requestsFor(User.FIRST)) {
      if (comings.length > 1 && request.begunAt() < comings[1]) {
        mayLock |= request.wasApplied() && !request.address().isOrdered();
        if (request.hasRead()
            && round.covers(requireNonNull(SaveKey.of(request.address())))
            && read.add(request.address())) {
          loadSeconds = Math.max(loadSeconds, request.readAt() - comings[0]);
        }
      }
    }
    return new Knowledge(
        learned.setup(), learned.learned(), round.kept, List.of(), loadSeconds, mayLock);
  }
}
