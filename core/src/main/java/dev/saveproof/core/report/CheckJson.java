package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.core.check.Remark;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Unread;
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
        trace.add(place(Json.of("message", step.text()), step.span(), style));
      }
      findings.add(
          remark(diagnostic, style).with("help", diagnostic.finding().help()).with("trace", trace));
    }
    List<Json> undecided = new ArrayList<>();
    for (OpenQuestion question : result.undecided()) {
      undecided.add(
          remark(question, style).with("aboutPlayerSave", question.undecided().aboutPlayerSave()));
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
        .with("unread", unread(result.unread(), style))
        .render();
  }

  static Json remark(Remark remark, ReportStyle style) {
    Json json =
        Json.of("rule", remark.rule().id())
            .with("level", Words.of(remark.level()))
            .with("message", remark.message());
    return place(json, remark.span(), style);
  }

  static List<Json> unread(List<Unread> unread, ReportStyle style) {
    List<Json> items = new ArrayList<>();
    for (Unread item : unread) {
      items.add(
          Json.of("path", style.show(item.path()))
              .with("kind", Words.of(item.kind()))
              .with("reason", item.reason()));
    }
    return items;
  }

  /** For a script in a place file, lines count from the top of the script. */
  static Json file(Json json, SourceFile file, ReportStyle style) {
    SourceFile.Embedding inside = file.embedding();
    return json.with("path", style.show(inside == null ? file.path() : inside.file()))
        .with("instancePath", inside == null ? null : inside.instancePath());
  }

  private static Json place(Json json, Span span, ReportStyle style) {
    Region region = Region.of(span);
    return file(json, span.file(), style)
        .with("line", region.line())
        .with("column", region.column())
        .with("endLine", region.endLine())
        .with("endColumn", region.endColumn());
  }
}
