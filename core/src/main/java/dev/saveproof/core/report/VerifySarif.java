package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.verify.Incident;
import dev.saveproof.core.verify.ScenarioReport;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.SourcePosition;
import dev.saveproof.runtime.verify.TimelineEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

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
        log.addResult(id, Level.ERROR, finding(loss, result, style));
      }
      for (Incident risk : scenario.risks()) {
        log.addResult(id, Level.NOTE, finding(risk, result, style));
      }
      Blocker blocker = scenario.blocker();
      if (blocker != null) {
        Span span = blocker.position() == null ? null : span(blocker.position());
        log.addUndecided(id, blocker.problem() + " " + blocker.advice(), span);
      }
    }
    log.addUnread(result.unread());
    return log.render("verify", result.status());
  }

  private static Finding finding(Incident incident, VerifyResult result, ReportStyle style) {
    StringBuilder message = new StringBuilder(incident.loss().summary());
    if (incident.assumption() != null) {
      message.append(" This happens only if ").append(incident.assumption()).append('.');
    }
    for (Diagnostic cause : incident.causes()) {
      message.append("\ncause: " + cause.rule().id() + " at " + Region.place(cause.span(), style));
    }
    message.append("\nreplay: ").append(ReplayCommand.of(incident, result, style));
    List<Step> steps = new ArrayList<>();
    for (TimelineEvent event : incident.loss().timeline()) {
      // Viewers drop a step that has no line, so it borrows that of the loss.
      SourcePosition position = Objects.requireNonNullElse(event.position(), incident.position());
      String when = VerifyWords.time(event) + ", " + VerifyWords.lane(event);
      steps.add(new Step(span(position), when + ": " + event.text()));
    }
    return Finding.at(span(incident.position()), message.toString())
        .withHelp(incident.help())
        .withTrace(steps);
  }

  private static Span span(SourcePosition position) {
    SourceLine line = SourceLine.numbered(position.file(), position.line());
    return new Span(position.file(), line.startOfCode(), line.end());
  }
}
