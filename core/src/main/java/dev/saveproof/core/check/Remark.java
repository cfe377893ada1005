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

  @Override
  default int compareTo(Remark other) {
    int order = level().compareTo(other.level());
    if (order == 0) {
      order = urgency(this) - urgency(other);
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

  /** Within a level: a whole save lost, progress lost, a request that may throw, a broken file. */
  private static int urgency(Remark remark) {
    return switch (remark.rule().id()) {
      case "default-on-failed-load" -> 0;
      case "unprotected-call" -> 2;
      case "syntax-error" -> 3;
      default -> 1;
    };
  }

  private static String portablePath(Remark remark) {
    return remark.span().file().path().toString().replace('\\', '/');
  }
}
