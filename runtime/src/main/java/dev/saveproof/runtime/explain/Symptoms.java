package dev.saveproof.runtime.explain;

import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.Server;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.verify.SourcePosition;
import dev.saveproof.runtime.verify.Symptom;
import dev.saveproof.runtime.vm.Location;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The signs of trouble in a run that are no loss in themselves. */
public final class Symptoms {

  /** With fewer players than this, a burst of writes says nothing about a full server. */
  private static final int CROWD = 40;

  private record Identity(Symptom.Kind kind, @Nullable SourcePosition position) {}

  private final Map<Identity, Symptom> found = new LinkedHashMap<>();

  private Symptoms() {}

  public static List<Symptom> of(Stage stage) {
    Symptoms symptoms = new Symptoms();
    Journal journal = stage.world().journal();
    journal.entries().forEach(symptoms::add);
    for (Request request : journal.requests()) {
      if (request.wasQueued() || request.end() == Request.End.DROPPED) {
        symptoms.count(
            Symptom.Kind.THROTTLED, request.call().title() + " ran out of budget", request.stack());
      }
      if (request.droppedLabels()) {
        symptoms.count(
            Symptom.Kind.LABELS_DROPPED,
            request.call().title() + " cleared the UserIds or metadata of its key",
            request.stack());
      }
    }
    Locks.leftBehind(stage)
        .forEach(
            (write, text) -> symptoms.count(Symptom.Kind.LOCK_LEFT_BEHIND, text, write.stack()));
    symptoms.addUnsavedPlay(stage);
    symptoms.addPeakWrites(journal);
    return List.copyOf(symptoms.found.values());
  }

  /** The symptoms among the troubles that probing met. */
  public static List<Symptom> ofTroubles(List<Journal.Entry> troubles) {
    Symptoms symptoms = new Symptoms();
    troubles.forEach(symptoms::add);
    return List.copyOf(symptoms.found.values());
  }

  /** Each symptom once, as it was in the run where it was worst. */
  public static List<Symptom> worst(Stream<Symptom> all) {
    Map<Identity, Symptom> worst = new LinkedHashMap<>();
    all.forEach(
        each ->
            worst.merge(
                new Identity(each.kind(), each.position()),
                each,
                (old, next) -> next.amount() > old.amount() ? next : old));
    return List.copyOf(worst.values());
  }

  private void add(Journal.Entry entry) {
    switch (entry.topic()) {
      case UNCAUGHT_REQUEST_ERROR ->
          count(
              Symptom.Kind.UNCAUGHT_REQUEST_ERROR,
              "a failed request ended its thread",
              entry.stack());
      case YIELD_IN_TRANSFORM ->
          count(
              Symptom.Kind.YIELD_IN_TRANSFORM,
              "an UpdateAsync transform yielded, so nothing was written",
              entry.stack());
      case INVALID_REQUEST ->
          count(
              Symptom.Kind.INVALID_REQUEST,
              "a request was refused: " + Blockers.message(entry),
              entry.stack());
      default -> {}
    }
  }

  private void count(Symptom.Kind kind, String text, List<Location> stack) {
    SourcePosition position = Positions.of(stack);
    found.merge(
        new Identity(kind, position),
        new Symptom(kind, text, position, 1),
        (old, next) -> new Symptom(kind, old.text(), position, old.amount() + 1));
  }

  private void addUnsavedPlay(Stage stage) {
    Journal journal = stage.world().journal();
    Set<Server> refusals = stage.ledger().refusals(User.FIRST);
    List<SaveKey> keys = stage.knowledge().keys();
    for (Server server : stage.world().servers()) {
      List<Request> own =
          journal.requestsFor(User.FIRST).stream()
              .filter(
                  request ->
                      request.server() == server && keys.contains(SaveKey.of(request.address())))
              .toList();
      boolean hasFailed =
          own.stream()
              .allMatch(request -> request.end() == Request.End.FAILED && !request.wasApplied());
      if (!own.isEmpty()
          && (hasFailed || refusals.contains(server))
          && journal.timeOf(server, User.FIRST, "is kicked").isEmpty()) {
        count(
            Symptom.Kind.PLAYS_UNSAVED,
            "a player whose save did not load was left to play, and nothing was saved",
            own.get(0).stack());
      }
    }
  }

  /** Counts from when a crowd has settled until it begins to leave. */
  private void addPeakWrites(Journal journal) {
    List<Journal.Entry> comings =
        journal.entries().stream().filter(entry -> entry.topic() == Journal.Topic.PLAYER).toList();
    List<Journal.Entry> joins =
        comings.stream()
            .filter(entry -> entry.text().endsWith("joins") && entry.server().equals("A"))
            .toList();
    if (joins.size() < CROWD) {
      return;
    }
    double from = joins.get(joins.size() - 1).time() + 10;
    double until =
        comings.stream()
            .mapToDouble(Journal.Entry::time)
            .filter(time -> time > from)
            .min()
            .orElse(from);
    List<Request> writes =
        journal.requests().stream()
            .filter(
                request ->
                    request.call().writes()
                        && !request.address().isOrdered()
                        && request.begunAt() > from
                        && request.begunAt() < until)
            .toList();
    int peak = 0;
    Request atPeak = null;
    for (int first = 0, last = 0; last < writes.size(); last++) {
      while (writes.get(first).begunAt() <= writes.get(last).begunAt() - 1) {
        first++;
      }
      if (last - first + 1 > peak) {
        peak = last - first + 1;
        atPeak = writes.get(last);
      }
    }
    if (atPeak != null) {
      SourcePosition position = Positions.of(atPeak.stack());
      String text = "the busiest second of play had " + peak + (peak == 1 ? " write" : " writes");
      found.put(
          new Identity(Symptom.Kind.PEAK_WRITES, position),
          new Symptom(Symptom.Kind.PEAK_WRITES, text, position, peak));
    }
  }
}
