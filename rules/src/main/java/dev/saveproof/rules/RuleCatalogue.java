package dev.saveproof.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every rule. Listing them loads neither their classes nor their pages. */
public final class RuleCatalogue {
  private RuleCatalogue() {}

  /** In order of id. */
  public static List<RuleEntry> all() {
    return GeneratedRules.ALL;
  }

  public static @Nullable RuleEntry find(String id) {
    for (RuleEntry entry : all()) {
      if (entry.id().equals(id)) {
        return entry;
      }
    }
    return null;
  }
}
