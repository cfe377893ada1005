package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.verify.Incident;
import dev.saveproof.core.verify.ScenarioReport;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.runtime.verify.Blocker;

/** A verification's report as SARIF: a rule for each scenario, and a result for each loss. */
final class VerifySarif {
  private VerifySarif() {}

  static String render(VerifyResult result, ReportStyle style) {
    SarifLog log = new SarifLog(result.folder(), style);
    for (ScenarioReport scenario : result.scenarios()) {
      String id = scenario.scenario().id();
      String description = scenario.scenario().description();
      String help =
          description
              + " The game's own scripts lost a player's progress on simulated servers. Follow the"
              + " timeline to the cause, mend it, and run the result's replay command.";
      log.addRule(id, Level.ERROR, description, help, help);
      for (Incident loss : scenario.losses()) {
        log.addResult(id, Level.ERROR, Incidents.finding(loss, result, style));
      }
      for (Incident risk : scenario.risks()) {
        log.addResult(id, Level.NOTE, Incidents.finding(risk, result, style));
      }
      Blocker blocker = scenario.blocker();
      if (blocker != null) {
        Span span = blocker.position() == null ? null : Incidents.span(blocker.position());
        log.addUndecided(id, blocker.problem() + " " + blocker.advice(), span);
      }
    }
    log.addUnread(result.unread());
    return log.render("verify", result.status());
  }
}
