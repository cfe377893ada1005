package dev.saveproof.rules;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Rule;

/** A rule that the build found. Its class and its pages are loaded when they are asked for. */
record ShippedRule(String id, Level level, String summary) implements RuleEntry {
  @Override
  public String text() {
    return GeneratedPages.text(id);
  }

  @Override
  public String markdown() {
    return GeneratedPages.markdown(id);
  }

  @Override
  public Rule create() {
    return GeneratedRules.create(id);
  }

  @Override
  public String toString() {
    return id;
  }
}
