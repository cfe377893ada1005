package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.rules.RuleEntry;

/** A check's report as SARIF. */
final class CheckSarif {
  private CheckSarif() {}

  static String render(CheckResult result, ReportStyle style) {
    SarifLog log = new SarifLog(result.folder(), style);
    for (Diagnostic diagnostic : result.diagnostics()) {
      Finding finding = diagnostic.finding();
      describe(log, diagnostic.rule());
      log.addResult(diagnostic.rule().id(), diagnostic.level(), finding);
    }
    for (OpenQuestion question : result.undecided()) {
      describe(log, question.rule());
      log.addUndecided(question.rule().id(), question.message(), question.span());
    }
    log.addUnread(result.unread());
    if (result.ownScripts() == 0) {
      log.addNotice("nothing-checked", CheckText.summary(result));
    }
    return log.render("check", result.status());
  }

  private static void describe(SarifLog log, RuleEntry rule) {
    if (!log.hasRule(rule.id())) {
      log.addRule(rule.id(), rule.level(), rule.summary(), rule.text(), rule.markdown());
    }
  }
}
