package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.verify.Incident;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.runtime.verify.SourcePosition;
import dev.saveproof.runtime.verify.TimelineEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Tells a simulated loss as a finding, for the reports that put results on lines of code. */
final class Incidents {
  private Incidents() {}

  static Finding finding(Incident incident, VerifyResult result, ReportStyle style) {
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

  static Span span(SourcePosition position) {
    SourceLine line = SourceLine.numbered(position.file(), position.line());
    return new Span(position.file(), line.startOfCode(), line.end());
  }
}
