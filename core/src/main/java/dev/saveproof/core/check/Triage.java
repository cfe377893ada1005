package dev.saveproof.core.check;

import java.util.HashMap;
import java.util.Map;

/** Which rules matter most, and which of them are mended by the same change. */
final class Triage {
  /**
   * Most urgent first, within each level: a whole save lost, then progress, then purchases, then
   * requests that may fail, then the budget and advice. Rules on one line have one cause where
   * their findings meet in the code, and the first of them tells its story.
   */
  private static final String[] CAUSES = {
    "discarded-load default-on-failed-load save-before-load plays-unsaved-after-failed-load",
    "key-mismatch",
    "library-load-unchecked",
    "transform-returns-nothing",
    "unserializable-value",
    "invalid-request",
    "client-request",
    "shared-default-table",
    "migration-gap",
    "unstable-key",
    "missing-leave-save",
    "missing-bind-to-close unawaited-shutdown-flush serial-shutdown-flush shutdown-misses-pending-save",
    "missing-autosave",
    "missing-session-lock blind-overwrite unordered-retry",
    "lock-not-checked",
    "lock-expires-before-refresh",
    "lock-not-released",
    "library-session-loss-ignored",
    "library-session-not-ended",
    "lost-update",
    "numeric-keys",
    "unchecked-client-value",
    "missing-newer-save-guard",
    "receipt-handler-replaced",
    "receipt-granted-before-save receipt-not-idempotent",
    "yield-in-transform",
    "transform-outcome-trusted",
    "impure-transform",
    "transform-drops-metadata",
    "non-idempotent-retry",
    "unprotected-call missing-retry ignored-failure",
    "retry-without-backoff unbounded-retry uncapped-backoff retry-without-jitter retry-of-permanent-error",
    "save-on-change budget-exceeded unstaggered-autosave hot-key unjittered-schedule",
    "store-per-player",
    "missing-schema-version",
    "missing-user-ids",
    "unbounded-growth",
    "many-keys-per-player",
    "key-per-revision",
    "temporary-data",
    "copied-definitions",
    "hard-coded-budget",
    "syntax-error",
    "unused-suppression"
  };

  private static final Map<String, Integer> RANKS = new HashMap<>();
  private static final Map<String, String> FAMILIES = new HashMap<>();

  static {
    for (String family : CAUSES) {
      for (String rule : family.split(" ", -1)) {
        RANKS.put(rule, RANKS.size());
        FAMILIES.put(rule, family);
      }
    }
  }

  private Triage() {}

  /** Lower is more urgent. A rule that is not listed comes last. */
  static int rank(String rule) {
    return RANKS.getOrDefault(rule, Integer.MAX_VALUE);
  }

  /** The same for rules that can have one cause. */
  static String family(String rule) {
    return FAMILIES.getOrDefault(rule, rule);
  }
}
