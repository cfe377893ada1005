package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.OpenQuestion;
import java.util.ArrayList;
import java.util.List;

/** A check's report for a program. */
final class CheckJson {
  /** Goes up when a field is removed or changes its meaning. */
  private static final int FORMAT_VERSION = 1;

  private CheckJson() {}

  static String render(CheckResult result, ReportStyle style) {
    List<Json> findings = new ArrayList<>();
    for (Diagnostic diagnostic : result.diagnostics()) {
      List<Json> trace = new ArrayList<>();
      for (Step step : diagnostic.finding().trace()) {
        trace.add(JsonParts.region(Json.of("message", step.text()), step.span(), style));
      }
      findings.add(
          JsonParts.remark(diagnostic, style)
              .with("help", diagnostic.finding().help())
              .with("trace", trace));
    }
    List<Json> undecided = new ArrayList<>();
    for (OpenQuestion question : result.undecided()) {
      undecided.add(
          JsonParts.remark(question, style)
              .with("aboutPlayerSave", question.undecided().aboutPlayerSave()));
    }
    Json summary =
        Json.of("errors", result.count(Level.ERROR))
            .with("warnings", result.count(Level.WARNING))
            .with("notes", result.count(Level.NOTE))
            .with("scripts", result.ownScripts())
            .with("libraryAndTestScripts", result.otherScripts())
            .with("excludedScripts", result.withheld().excludedScripts())
            .with("allowed", result.withheld().allowed())
            .with("baselined", result.withheld().baselined())
            .with("mended", result.withheld().mended());
    return Json.of("formatVersion", FORMAT_VERSION)
        .with("exitStatus", result.status().code())
        .with("summary", summary)
        .with("findings", findings)
        .with("undecided", undecided)
        .with("unread", JsonParts.unread(result.unread(), style))
        .render();
  }
}
