package dev.saveproof.runtime.explain;

import dev.saveproof.runtime.engine.store.Request;
import dev.saveproof.runtime.save.Field;
import dev.saveproof.runtime.save.Leaves;
import dev.saveproof.runtime.save.SaveKey;
import dev.saveproof.runtime.stage.Discrepancy;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.Replay;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Describes a run's discrepancies as losses: one for each save, told for one player. */
public final class Losses {
  private static final int MAX_OTHER_FIELDS = 12;

  private Losses() {}

  public static List<Loss> of(Stage stage, List<Discrepancy> discrepancies, Replay replay) {
    Map<SaveKey, List<Discrepancy>> byKey = new LinkedHashMap<>();
    discrepancies.forEach(
        each -> byKey.computeIfAbsent(each.field().key(), unused -> new ArrayList<>()).add(each));
    return byKey.values().stream().map(own -> describe(stage, own, replay)).toList();
  }

  private static Loss describe(Stage stage, List<Discrepancy> all, Replay replay) {
    Discrepancy first = all.get(0);
    Field field = first.field();
    List<Request> requests =
        stage.world().journal().requestsFor(first.user()).stream()
            .filter(field.key()::covers)
            .toList();
    Request overwrite = first.kind() == Discrepancy.Kind.SHORT ? overwrite(first, requests) : null;
    Loss.Kind kind = kind(first, overwrite != null);
    Request culprit = overwrite != null ? overwrite : culprit(kind, first, requests);
    String before = show(overwrite != null ? field.in(overwrite.found()) : first.expected());
    String after = show(overwrite != null ? field.in(overwrite.written()) : first.actual());
    long players = all.stream().map(Discrepancy::user).distinct().count();
    String summary = summary(kind, field.title(), before, after);
    return new Loss(
        kind,
        summary
            + (players > 1
                ? ", and likewise for "
                    + (players - 1)
                    + (players == 2 ? " other player." : " other players.")
                : "."),
        field.key().storeText(),
        field.key().keyText(),
        field.text(),
        before,
        after,
        all.stream()
            .skip(1)
            .filter(each -> each.user().equals(first.user()))
            .map(each -> each.field().text())
            .limit(MAX_OTHER_FIELDS)
            .toList(),
        culprit == null ? null : Positions.of(culprit.stack()),
        new Timeline(stage, first.user(), field)
            .endingIn(
                summary,
                overwrite != null || kind == Loss.Kind.DUPLICATED ? culprit : null,
                kind == Loss.Kind.LOCKED_OUT),
        replay);
  }

  private static Loss.Kind kind(Discrepancy discrepancy, boolean wasOverwritten) {
    return switch (discrepancy.kind()) {
      case SHORT -> wasOverwritten ? Loss.Kind.OVERWRITTEN : Loss.Kind.UNSAVED;
      case OVER, DELIVERED_TWICE -> Loss.Kind.DUPLICATED;
      case UNDELIVERED -> Loss.Kind.PURCHASE_LOST;
      case UNREACHABLE -> Loss.Kind.LOCKED_OUT;
    };
  }

  private static String summary(Loss.Kind kind, String field, String before, String after) {
    return switch (kind) {
      case OVERWRITTEN -> field + " went from " + before + " back to " + after;
      case UNSAVED -> field + " reached " + before + " in play, but the save holds " + after;
      case PURCHASE_LOST ->
          field + " should be " + before + " after the purchase, but the save holds " + after;
      case DUPLICATED ->
          field + " was counted twice: the save holds " + after + " where " + before + " is due";
      case LOCKED_OUT ->
          field + " is still " + before + " in the store, but no server loads it any more";
    };
  }

  /** The first write that put back a stored value. */
  private static @Nullable Request overwrite(Discrepancy discrepancy, List<Request> requests) {
    Field field = discrepancy.field();
    return requests.stream()
        .filter(Request::wasApplied)
        .sorted(Comparator.comparingDouble(Request::appliedAt))
        .filter(
            write -> {
              Object old = field.in(write.found());
              Object written = field.in(write.written());
              return old instanceof Double before
                  ? !(written instanceof Double after && after >= before - discrepancy.tolerance())
                  : old != null && old.equals(discrepancy.expected()) && !old.equals(written);
            })
        .findFirst()
        .orElse(null);
  }

  /** The last write that came to nothing, or for a duplicate the first that stored too much. */
  private static @Nullable Request culprit(
      Loss.Kind kind, Discrepancy discrepancy, List<Request> requests) {
    List<Request> writes = requests.stream().filter(request -> request.call().writes()).toList();
    if (kind == Loss.Kind.DUPLICATED) {
      return writes.stream()
          .filter(
              write ->
                  write.wasApplied()
                      && Objects.equals(
                          discrepancy.field().in(write.written()), discrepancy.actual()))
          .findFirst()
          .orElse(null);
    }
    return writes.stream()
        .filter(
            write ->
                kind == Loss.Kind.LOCKED_OUT
                    ? write.wasApplied()
                    : !write.wasApplied() && write.end() != Request.End.SUCCEEDED)
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  static String show(@Nullable Object value) {
    return Leaves.show(
        value instanceof Double number ? (Object) (Math.rint(number * 100) / 100) : value);
  }
}
