package dev.saveproof.core.audit;

import dev.saveproof.runtime.verify.Scenario;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line of the launch checklist, with the scenarios and the rules that speak to it. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
public enum Item {
  REQUESTS(
      "Requests",
      "Requests are protected, retried with backoff and logged",
      List.of(Scenario.FLAKY_WRITES),
      "unprotected-call",
      "ignored-failure",
      "missing-retry",
      "retry-without-backoff",
      "unbounded-retry",
      "unordered-retry",
      "non-idempotent-retry",
      "retry-without-jitter",
      "uncapped-backoff",
      "retry-of-permanent-error"),
  FAILED_LOAD(
      "Failed loads",
      "A failed load is never saved, and the player is kicked or told",
      List.of(Scenario.FAILED_LOAD, Scenario.SLOW_LOAD_LEAVE),
      "default-on-failed-load",
      "save-before-load",
      "discarded-load",
      "plays-unsaved-after-failed-load",
      "library-load-unchecked"),
  TRANSFORMS(
      "Transforms",
      "Saves use `UpdateAsync` with a pure transform",
      List.of(),
      "blind-overwrite",
      "impure-transform",
      "yield-in-transform",
      "transform-returns-nothing",
      "transform-drops-metadata",
      "transform-outcome-trusted",
      "lost-update"),
  LOCKS(
      "Session locks",
      "Sessions are locked",
      List.of(Scenario.SERVER_HOP, Scenario.SAME_SERVER_REJOIN),
      "missing-session-lock",
      "lock-not-checked",
      "lock-not-released",
      "lock-expires-before-refresh",
      "library-session-loss-ignored"),
  SAVE_MOMENTS(
      "When it saves",
      "Saves happen on leave, on a staggered timer and in parallel at shutdown",
      List.of(Scenario.SHUTDOWN, Scenario.LAST_PLAYER_LEAVES, Scenario.CRASH, Scenario.FULL_SERVER),
      "missing-leave-save",
      "missing-autosave",
      "unstaggered-autosave",
      "missing-bind-to-close",
      "unawaited-shutdown-flush",
      "serial-shutdown-flush",
      "shutdown-misses-pending-save",
      "library-session-not-ended"),
  SCHEMA(
      "Schema",
      "Saves have a schema version, migrations and a guard against newer saves",
      List.of(Scenario.OLD_SERVER),
      "missing-schema-version",
      "migration-gap",
      "missing-newer-save-guard"),
  PURCHASES(
      "Purchases",
      "Purchases are saved before they are granted",
      List.of(Scenario.RECEIPT_CRASH, Scenario.RECEIPT_REDELIVERY),
      "receipt-granted-before-save",
      "receipt-not-idempotent",
      "receipt-handler-replaced"),
  RESTORE("Restoring", "There is a way to restore an earlier version", List.of());

  private final String label;
  private final String title;
  private final List<Scenario> scenarios;
  private final List<String> rules;

  Item(String label, String title, List<Scenario> scenarios, String... rules) {
    this.label = label;
    this.title = title;
    this.scenarios = scenarios;
    this.rules = List.of(rules);
  }

  static @Nullable Item ofRule(String id) {
    for (Item item : values()) {
      if (item.rules.contains(id)) {
        return item;
      }
    }
    return null;
  }

  static @Nullable Item ofScenario(Scenario scenario) {
    for (Item item : values()) {
      if (item.scenarios.contains(scenario)) {
        return item;
      }
    }
    return null;
  }

  /** Its place in the checklist, from 1. */
  public int number() {
    return List.of(values()).indexOf(this) + 1;
  }

  /** A word or two that stand for it. */
  public String label() {
    return label;
  }

  public String title() {
    return title;
  }

  List<String> rules() {
    return rules;
  }

  /** Why it does not apply, when neither engine finds anything that it is about. */
  String absence() {
    return switch (this) {
      case REQUESTS -> "the game makes no data store request";
      case PURCHASES -> "the game sets no receipt handler, so it grants no developer product";
      default -> "the game keeps no player save";
    };
  }
}
