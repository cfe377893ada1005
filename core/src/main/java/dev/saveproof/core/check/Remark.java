package dev.saveproof.core.check;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.rules.RuleEntry;

/** What a rule says about a piece of code. Ordered worst first, then by rule and place. */
public sealed interface Remark extends Comparable<Remark> permits Diagnostic, OpenQuestion {
  RuleEntry rule();

  Level level();

  Span span();

  String message();

  default boolean isInStaleCopy() {
    return false;
  }

  @Override
  default int compareTo(Remark other) {
    int order = level().compareTo(other.level());
    if (order == 0) {
      order = Boolean.compare(isInStaleCopy(), other.isInStaleCopy());
    }
    if (order == 0) {
      order = Integer.compare(Triage.rank(rule().id()), Triage.rank(other.rule().id()));
    }
    if (order == 0) {
      order = rule().id().compareTo(other.rule().id());
    }
    if (order == 0) {
      // As text with one separator, because paths compare differently on each system.
      order = portablePath(this).compareTo(portablePath(other));
    }
    return order != 0 ? order : Integer.compare(span().start(), other.span().start());
  }

  private static String portablePath(Remark remark) {
    return remark.span().file().path().toString().replace('\\', '/');
  }
}
