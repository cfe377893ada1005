package dev.saveproof.rules;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Rule;

/** A rule in the catalogue. */
public interface RuleEntry {
  String id();

  /** The worst level that a finding of this rule can have. */
  Level level();

  /** The first paragraph of the rule's page. */
  String summary();

  /** The rule's page, for a terminal. */
  String text();

  String markdown();

  Rule create();

  default RuleOutcome check(Analysis analysis) {
    return RuleOutcome.of(create(), analysis);
  }
}
