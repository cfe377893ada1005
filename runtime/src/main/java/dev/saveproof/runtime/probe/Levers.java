package dev.saveproof.runtime.probe;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.stage.CalmVisit;
import dev.saveproof.runtime.stage.Discrepancy;
import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Lever;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.stage.Witness;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The third step: finds for each save a way of making progress that a calm visit stores. */
final class Levers {
  private static final int COPIES_TRIED = 3;
  private static final int PLAIN_MOVES_TRIED = 5;

  private final Knowledge marked;
  private final Map<SaveKey, List<Lever.Grip>> grips;
  private final Evidence evidence;
  private boolean leavingMetGap;

  Levers(Marking.Result marked, Evidence evidence) {
    this.marked = marked.knowledge();
    this.grips = marked.grips();
    this.evidence = evidence;
  }

  Findings find() {
    List<Lever> guided = guided();
    return confirm(guided.isEmpty() ? lasting(search()) : guided);
  }

  /** Leaves out, where there are others, the fields that the game soon sets again by itself. */
  private List<Lever> lasting(List<Lever> levers) {
    if (levers.stream().mapToInt(lever -> lever.grips().size()).sum() < 2) {
      return levers;
    }
    Stage stage = new Stage(marked.withLevers(levers));
    CalmVisit.play(stage, 1);
    stage.await(2 * CalmVisit.BETWEEN_STEPS);
    stage.finish();
    Set<Field> fleeting = wrongFields(stage);
    List<Lever> lasting =
        levers.stream()
            .map(
                lever -> {
                  Lever kept = lever.keeping(witness -> !fleeting.contains(witness.field()));
                  boolean keepsAim =
                      lever.move() == null || kept.witnesses().contains(lever.move().aim());
                  return keepsAim || kept.grips().isEmpty() ? kept : lever;
                })
            .filter(lever -> !lever.grips().isEmpty())
            .toList();
    return lasting.isEmpty() ? levers : lasting;
  }

  /** Sees which fields the user's progress file raises, and by how much. */
  private List<Lever> guided() {
    if (marked.setup().guide() == null) {
      return List.of();
    }
    Stage stage = control(List.of());
    Map<SaveKey, Map<Witness, Double>> gains = new LinkedHashMap<>();
    for (Witness witness : marked.witnesses()) {
      if (witness.field().valueFor(User.FIRST, stage.world().backend()) instanceof Double stored) {
        double gain = stored - witness.start() - witness.drift();
        if (gain > 2 * Math.abs(witness.drift())) {
          gains
              .computeIfAbsent(witness.field().key(), unused -> new LinkedHashMap<>())
              .put(witness, gain);
        }
      }
    }
    return gains.entrySet().stream()
        .map(entry -> Lever.guided(entry.getKey(), entry.getValue()))
        .toList();
  }

  /** Tries each key's candidates in turn; the keys share their control visits. */
  private List<Lever> search() {
    List<Lever> direct =
        grips.entrySet().stream()
            .map(entry -> Lever.direct(entry.getKey(), entry.getValue()))
            .toList();
    if (direct.isEmpty()) {
      return List.of();
    }
    MoveSurvey survey = new MoveSurvey(marked.withLevers(direct));
    Map<SaveKey, Deque<Lever>> untried = new LinkedHashMap<>();
    direct.forEach(lever -> untried.put(lever.key(), candidates(lever, survey)));
    Map<SaveKey, Lever> found = new HashMap<>();
    while (!untried.isEmpty()) {
      List<Lever> tried =
          untried.values().stream()
              .map(Deque::remove)
              .filter(lever -> lever.storedBy() == Lever.StoredBy.LEAVING || !leavingMetGap)
              .toList();
      for (Lever lever : tried.isEmpty() ? tried : stored(tried, control(tried))) {
        found.put(lever.key(), lever.withEager(survey.eager(lever.key())));
        untried.remove(lever.key());
      }
      untried.values().removeIf(Deque::isEmpty);
    }
    return grips.keySet().stream().filter(found::containsKey).map(found::get).toList();
  }

  /** The most faithful first: the game's own function does whatever a change should come with. */
  private static Deque<Lever> candidates(Lever direct, MoveSurvey survey) {
    Deque<Lever> candidates = new ArrayDeque<>();
    survey.raising(direct.key(), true).stream()
        .limit(2)
        .forEach(
            follow -> {
              Lever followed =
                  direct.onlyKinds(survey.kindsRaisedBy(direct.key(), follow)).followedBy(follow);
              // A helper's callers may be the ones that raise the dirty flag.
              if (!follow.move().isPlayers()) {
                candidates.add(followed);
              }
              candidates.add(followed.withoutFlags());
            });
    candidates.add(direct);
    for (int copy = 0; copy < Math.min(COPIES_TRIED, survey.copies(direct.key())); copy++) {
      candidates.add(direct.onlyCopy(copy));
    }
    candidates.add(direct.withoutFlags());
    Stream.concat(
            survey.raising(direct.key(), true).stream(),
            survey.raising(direct.key(), false).stream())
        .limit(1)
        .forEach(follow -> candidates.add(direct.onlyCopy(Lever.NO_COPY).followedBy(follow)));
    survey.raising(direct.key(), false).stream()
        .limit(1)
        .forEach(follow -> candidates.add(direct.followedBy(follow)));
    survey.notifying(direct.key()).stream()
        .limit(PLAIN_MOVES_TRIED)
        .forEach(follow -> candidates.add(direct.followedBy(follow)));
    candidates.add(candidates.element().awaiting(Lever.StoredBy.AUTOSAVE));
    if (candidates.element().move() != null) {
      candidates.add(direct.awaiting(Lever.StoredBy.AUTOSAVE));
    }
    candidates.add(candidates.element().awaiting(Lever.StoredBy.CLOSING));
    return candidates;
  }

  private Stage control(List<Lever> levers) {
    Stage stage = new Stage(marked.withLevers(levers));
    CalmVisit.play(stage, 1);
    double leftAt = stage.now();
    stage.finish();
    leavingMetGap |=
        stage.world().journal().entries().stream()
            .anyMatch(entry -> entry.time() >= leftAt && entry.topic() == Journal.Topic.GAP_ERROR);
    return stage;
  }

  /** The levers whose progress was stored, each cut down to the fields for which it was. */
  private static List<Lever> stored(List<Lever> levers, Stage control) {
    Set<Field> wrong = wrongFields(control);
    return levers.stream()
        .map(
            lever ->
                lever.keeping(
                    witness ->
                        control.ledger().hasProgress(witness) && !wrong.contains(witness.field())))
        .filter(lever -> control.world().runaway() == null && !lever.witnesses().isEmpty())
        .toList();
  }

  private static Set<Field> wrongFields(Stage control) {
    return control.ledger().discrepancies().stream()
        .filter(each -> each.kind() == Discrepancy.Kind.SHORT)
        .map(Discrepancy::field)
        .collect(Collectors.toSet());
  }

  /**
   * All the levers together, in one last control; it also drops the witnesses that they disturb.
   */
  private Findings confirm(List<Lever> levers) {
    Stage control = control(levers);
    evidence.observe(control);
    Set<Field> wrong = wrongFields(control);
    Knowledge knowledge =
        marked
            .withWitnesses(
                marked.witnesses().stream()
                    .filter(witness -> !wrong.contains(witness.field()))
                    .toList())
            .withLevers(
                stored(levers, control).stream()
                    .filter(
                        lever ->
                            lever.witnesses().stream()
                                .noneMatch(witness -> wrong.contains(witness.field())))
                    .toList());
    boolean writesBack =
        control.world().journal().requestsFor(User.FIRST).stream()
            .anyMatch(
                request ->
                    request.wasApplied()
                        && knowledge.keys().contains(SaveKey.of(request.address())));
    return new Findings(knowledge, evidence, writesBack);
  }
}
