package dev.saveproof.fixes;

import dev.saveproof.analyzer.finding.Finding;
import java.util.List;

/** What can be done about some findings of one rule. */
public sealed interface Remedy {
  List<Finding> findings();

  /**
   * Ways to mend the findings, of which one is to be applied.
   *
   * @param candidates at least one, the best first
   */
  record Proposal(List<Finding> findings, List<Patch> candidates) implements Remedy {}

  /**
   * No edit is safe.
   *
   * @param reason why not, in one lower-case sentence
   * @param byHand what the author should do instead, likewise
   */
  record Refusal(List<Finding> findings, String reason, String byHand) implements Remedy {}
}
