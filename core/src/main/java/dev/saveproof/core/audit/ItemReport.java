package dev.saveproof.core.audit;

import dev.saveproof.core.audit.Evidence.Weight;
import java.util.List;

/** An item of the checklist with its evidence, the strongest first. */
public record ItemReport(Item item, List<Evidence> evidence) {
  /** How an item stands. */
  public enum Status {
    PASSED,
    FAILED,
    UNKNOWN,
    NOT_APPLICABLE
  }

  /** Passing takes evidence for the item, and no doubt beside it. */
  public Status status() {
    if (has(Weight.AGAINST)) {
      return Status.FAILED;
    }
    if (has(Weight.DOUBT)) {
      return Status.UNKNOWN;
    }
    return has(Weight.FOR) ? Status.PASSED : Status.NOT_APPLICABLE;
  }

  private boolean has(Weight weight) {
    return evidence.stream().anyMatch(piece -> piece.weight() == weight);
  }
}
