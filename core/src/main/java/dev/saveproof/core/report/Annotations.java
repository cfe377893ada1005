package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.core.verify.Incident;
import dev.saveproof.core.verify.ScenarioReport;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Unread;
import dev.saveproof.runtime.verify.SourcePosition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A report as GitHub's workflow commands, which put each result on its line of a pull request. */
final class Annotations {
  private final StringBuilder out = new StringBuilder();
  private final ReportStyle fromRoot;

  private Annotations(Path gameFolder, ReportStyle style) {
    fromRoot = new ReportStyle(SarifPaths.root(gameFolder, style.workingDirectory()), false);
  }

  static String of(CheckResult result, ReportStyle style) {
    Annotations log = new Annotations(result.folder(), style);
    for (Diagnostic diagnostic : result.diagnostics()) {
      log.add(diagnostic.level(), diagnostic.rule().id(), diagnostic.finding());
    }
    for (List<OpenQuestion> alike : CheckText.byBlocker(result)) {
      OpenQuestion first = alike.get(0);
      String title = "undecided " + CheckText.rulesOf(alike);
      log.add(Level.WARNING, title, Finding.at(first.span(), first.message()));
    }
    if (result.ownScripts() == 0) {
      log.add(Level.WARNING, "nothing checked", null, List.of(CheckText.summary(result)));
    }
    return log.endWith(result.unread(), CheckText.summary(result));
  }

  static String of(VerifyResult result, ReportStyle style) {
    Annotations log = new Annotations(result.folder(), style);
    for (ScenarioReport scenario : result.scenarios()) {
      String id = scenario.scenario().id();
      for (Incident loss : scenario.losses()) {
        log.add(Level.ERROR, "loss in " + id, Incidents.finding(loss, result, style));
      }
      for (Incident risk : scenario.risks()) {
        log.add(Level.NOTE, "risk in " + id, Incidents.finding(risk, result, style));
      }
    }
    VerifyWords.blockers(result)
        .forEach(
            (blocker, ids) -> {
              SourcePosition at = blocker.position();
              log.add(
                  Level.WARNING,
                  "inconclusive",
                  at == null ? null : Incidents.span(at),
                  List.of(
                      blocker.problem(),
                      "stops: " + Words.list(ids, "and"),
                      "help: " + blocker.advice()));
            });
    return log.endWith(result.unread(), VerifyText.summary(result));
  }

  private void add(Level level, String title, Finding finding) {
    List<String> lines = new ArrayList<>(List.of(finding.message().split("\n", -1)));
    int number = 1;
    for (Step step : finding.trace()) {
      String place = fromRoot.show(step.span().file(), step.span().line());
      lines.add(number++ + ". " + step.text() + " (" + place + ")");
    }
    if (!finding.help().isEmpty()) {
      lines.add("help: " + finding.help());
    }
    add(level, title, finding.span(), lines);
  }

  private void add(Level level, String title, @Nullable Span span, List<String> lines) {
    StringJoiner message = new StringJoiner("%0A");
    out.append("::").append(level == Level.NOTE ? "notice" : Words.of(level)).append(' ');
    SourceFile.Embedding embedding = span == null ? null : span.file().embedding();
    if (span != null && embedding != null) {
      // A place file has no lines of its own.
      out.append("file=" + property(fromRoot.show(embedding.file())) + ",");
      message.add(data(embedding.instancePath() + ", line " + span.line()));
    } else if (span != null) {
      Region region = Region.of(span);
      out.append("file=" + property(fromRoot.show(span.file().path())));
      out.append(",line=" + region.line() + ",endLine=" + region.endLine() + ",");
      if (region.line() == region.endLine()) {
        out.append("col=" + region.column() + ",endColumn=" + region.endColumn() + ",");
      }
    }
    lines.forEach(line -> message.add(data(line)));
    out.append("title=" + property("saveproof: " + title) + "::" + message + "\n");
  }

  /** GitHub shows ten warnings a step, so all that was not read shares one. */
  private String endWith(List<Unread> unread, String summary) {
    if (!unread.isEmpty()) {
      String text = UnreadText.draw(new Page(fromRoot), unread).toString();
      add(Level.WARNING, "not read", null, text.lines().toList());
    }
    return out + summary + "\n";
  }

  /** Line ends are spelled out with the other control characters, so no text starts a command. */
  private static String data(String text) {
    return TerminalText.safe(text).replace("%", "%25");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
