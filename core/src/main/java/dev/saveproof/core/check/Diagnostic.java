package dev.saveproof.core.check;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.rules.RuleEntry;
import java.util.Objects;

/** A finding, with the rule that made it. */
public record Diagnostic(RuleEntry rule, Finding finding, boolean isInStaleCopy) implements Remark {
  public Diagnostic(RuleEntry rule, Finding finding) {
    this(rule, finding, false);
  }

  @Override
  public Level level() {
    return Objects.requireNonNullElse(finding.level(), rule.level());
  }

  @Override
  public Span span() {
    return finding.span();
  }

  @Override
  public String message() {
    return finding.message();
  }
}
