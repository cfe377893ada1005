package dev.saveproof.runtime.explain;

import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.engine.User;
import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.verify.SourcePosition;
import dev.saveproof.runtime.verify.TimelineEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The events of a run that bear on one field of one player. */
final class Timeline {
  private static final int KEPT_AT_START = 5;
  private static final int KEPT_AT_END = 11;

  /** A request that takes longer than this is shown when it begins, too. */
  private static final double SLOW_SECONDS = 1;

  private final Stage stage;
  private final User user;
  private final Field field;
  private final List<TimelineEvent> events = new ArrayList<>();

  Timeline(Stage stage, User user, Field field) {
    this.stage = stage;
    this.user = user;
    this.field = field;
  }

  /**
   * The events, and then the loss.
   *
   * @param last the write at which to stop, if one did the damage
   * @param includesReturn whether the player's return, long after the faults, is part of the story
   */
  List<TimelineEvent> endingIn(String summary, @Nullable Request last, boolean includesReturn) {
    Journal journal = stage.world().journal();
    List<Request> requests =
        journal.requestsFor(user).stream().filter(field.key()::covers).toList();
    Set<SourceFile> saving =
        requests.stream()
            .flatMap(request -> Positions.all(request.stack()).stream())
            .map(SourcePosition::file)
            .collect(Collectors.toSet());
    Set<String> visited =
        journal.entries().stream()
            .filter(entry -> user.equals(entry.user()))
            .map(Journal.Entry::server)
            .collect(Collectors.toSet());
    journal.entries().stream()
        .filter(entry -> visited.contains(entry.server()))
        .forEach(entry -> add(entry, saving));
    requests.forEach(this::add);
    events.sort(Comparator.comparingDouble(TimelineEvent::seconds));

    double start =
        events.stream()
            .filter(event -> event.kind() == TimelineEvent.Kind.PLAYER)
            .mapToDouble(TimelineEvent::seconds)
            .min()
            .orElse(0);
    double end =
        last != null ? last.appliedAt() : includesReturn ? stage.now() : stage.faultsEndedAt();
    List<TimelineEvent> shown =
        shortened(
            merged(
                events.stream()
                    .filter(event -> event.seconds() >= start && event.seconds() <= end)
                    .toList()));
    shown.add(
        new TimelineEvent(
            shown.isEmpty() ? start : shown.get(shown.size() - 1).seconds(),
            null,
            TimelineEvent.Kind.LOSS,
            summary,
            null));
    return shown.stream()
        .map(
            event ->
                new TimelineEvent(
                    Math.rint((event.seconds() - start) * 100) / 100,
                    event.server(),
                    event.kind(),
                    event.text(),
                    event.position()))
        .toList();
  }

  private void add(Journal.Entry entry, Set<SourceFile> saving) {
    boolean isOwn = user.equals(entry.user());
    TimelineEvent.Kind kind =
        switch (entry.topic()) {
          case SERVER -> TimelineEvent.Kind.SERVER;
          case PLAYER -> isOwn ? TimelineEvent.Kind.PLAYER : null;
          case PROGRESS -> isOwn ? TimelineEvent.Kind.PROGRESS : null;
          case RECEIPT -> isOwn ? TimelineEvent.Kind.RECEIPT : null;
          case UNCAUGHT_REQUEST_ERROR, YIELD_IN_TRANSFORM, INVALID_REQUEST ->
              isOwn ? TimelineEvent.Kind.ERROR : null;
          case ERROR -> Blockers.touches(entry, saving) ? TimelineEvent.Kind.ERROR : null;
          case GAP_ERROR, MISSING_MODULE -> null;
        };
    if (kind != null) {
      String text =
          entry.topic() == Journal.Topic.UNCAUGHT_REQUEST_ERROR
              ? "nothing catches the error, so the thread ends"
              : (kind == TimelineEvent.Kind.ERROR ? "error: " : "") + Blockers.message(entry);
      // An error follows the failure that caused it, although both have the same time.
      double time = kind == TimelineEvent.Kind.ERROR ? Math.nextUp(entry.time()) : entry.time();
      events.add(new TimelineEvent(time, entry.server(), kind, text, Positions.of(entry.stack())));
    }
  }

  private void add(Request request) {
    String call = request.call().title();
    TimelineEvent.Kind kind =
        request.call().writes() ? TimelineEvent.Kind.WRITE : TimelineEvent.Kind.READ;
    double settledAt = request.wasApplied() ? request.appliedAt() : request.endedAt();
    if (request.end() == Request.End.CUT_OFF || settledAt - request.begunAt() > SLOW_SECONDS) {
      add(
          request,
          request.begunAt(),
          kind,
          call + (request.wasQueued() ? " waits for budget" : " begins"));
    }
    if (request.wasApplied()) {
      add(request, settledAt, kind, call + " stores " + value(request.written()));
    } else if (request.end() == Request.End.SUCCEEDED) {
      add(
          request,
          settledAt,
          TimelineEvent.Kind.READ,
          call
              + " reads "
              + value(request.found())
              + (request.call().writes() ? " and writes nothing" : ""));
    }
    if (request.end() == Request.End.FAILED) {
      add(
          request,
          request.endedAt(),
          TimelineEvent.Kind.FAULT,
          call + (request.wasApplied() ? " reports a failure all the same" : " fails"));
    } else if (request.end() == Request.End.DROPPED) {
      add(
          request,
          request.endedAt(),
          TimelineEvent.Kind.FAULT,
          call + " is dropped for lack of budget");
    } else if (request.end() == Request.End.CUT_OFF && !request.wasApplied()) {
      add(request, request.endedAt(), TimelineEvent.Kind.FAULT, call + " is cut off");
    }
  }

  private void add(Request request, double time, TimelineEvent.Kind kind, String text) {
    events.add(
        new TimelineEvent(
            time, request.server().name(), kind, text, Positions.of(request.stack())));
  }

  private String value(@Nullable Object save) {
    return (field.text().isEmpty() ? "" : field.text() + " = ") + Losses.show(field.in(save));
  }

  /** Events that repeat are told once, with their count. */
  private static List<TimelineEvent> merged(List<TimelineEvent> all) {
    List<TimelineEvent> merged = new ArrayList<>();
    for (int from = 0, to = 0; from < all.size(); from = to) {
      TimelineEvent first = all.get(from);
      while (to < all.size()
          && all.get(to).text().equals(first.text())
          && Objects.equals(all.get(to).server(), first.server())) {
        to++;
      }
      String text = first.text() + (to - from > 1 ? " (" + (to - from) + " times)" : "");
      merged.add(
          new TimelineEvent(first.seconds(), first.server(), first.kind(), text, first.position()));
    }
    return merged;
  }

  /** Drops routine events from the middle of a long story. */
  private static List<TimelineEvent> shortened(List<TimelineEvent> all) {
    List<TimelineEvent> kept = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      TimelineEvent.Kind kind = all.get(i).kind();
      boolean isTurningPoint =
          kind == TimelineEvent.Kind.PLAYER
              || kind == TimelineEvent.Kind.SERVER
              || kind == TimelineEvent.Kind.RECEIPT;
      if (i < KEPT_AT_START || i >= all.size() - KEPT_AT_END || isTurningPoint) {
        kept.add(all.get(i));
      }
    }
    return kept;
  }
}
