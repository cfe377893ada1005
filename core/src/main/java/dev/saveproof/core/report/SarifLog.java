package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.core.support.Version;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Unread;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a SARIF 2.1.0 log of one run, within the limits of GitHub's code scanning. */
final class SarifLog {
  static final int MAX_RESULTS = 25_000;

  private final SarifPaths paths;
  private final Fingerprints fingerprints = new Fingerprints();
  private final Map<String, Integer> ruleIndexes = new HashMap<>();
  private final List<Json> rules = new ArrayList<>();
  private final List<Json> results = new ArrayList<>();
  private final List<Json> notifications = new ArrayList<>();
  private int leftOut;

  SarifLog(Path gameFolder, ReportStyle style) {
    paths = new SarifPaths(gameFolder, style.workingDirectory());
  }

  boolean hasRule(String id) {
    return ruleIndexes.containsKey(id);
  }

  void addRule(String id, Level level, String summary, String helpText, String helpMarkdown) {
    ruleIndexes.put(id, rules.size());
    int firstStop = summary.indexOf(". ");
    String sentence = firstStop < 0 ? summary : summary.substring(0, firstStop + 1);
    rules.add(
        Json.of("id", id)
            .with("shortDescription", Json.of("text", sentence))
            .with("fullDescription", Json.of("text", summary))
            .with("help", Json.of("text", helpText).with("markdown", helpMarkdown))
            .with("defaultConfiguration", Json.of("level", Words.of(level)))
            .with("properties", Json.of("tags", List.of("reliability", "data-loss"))));
  }

  /** Results come worst first, so those over the limit are the mildest. */
  void addResult(String ruleId, Level level, Finding finding) {
    if (results.size() == MAX_RESULTS) {
      leftOut++;
      return;
    }
    Span span = finding.span();
    String help = finding.help().isEmpty() ? "" : "\nhelp: " + finding.help();
    results.add(
        Json.of("ruleId", ruleId)
            .with("ruleIndex", ruleIndexes.get(ruleId))
            .with("level", Words.of(level))
            .with("message", message(Words.whereInPlace(span) + finding.message() + help))
            .with("locations", List.of(location(span)))
            .with(
                "partialFingerprints", fingerprints.of(ruleId, paths.uri(span.file().path()), span))
            .with("codeFlows", codeFlows(finding.trace())));
  }

  void addUndecided(String ruleId, String blocker, @Nullable Span span) {
    notifications.add(
        notification("undecided", ruleId + " is undecided: " + blocker)
            .with("associatedRule", Json.of("id", ruleId).with("index", ruleIndexes.get(ruleId)))
            .with("locations", span == null ? null : List.of(location(span))));
  }

  void addUnread(List<Unread> unread) {
    for (Unread item : unread) {
      Json file = Json.of("artifactLocation", paths.artifact(item.path()));
      notifications.add(
          notification("unread", "not read: " + item.reason())
              .with("locations", List.of(Json.of("physicalLocation", file))));
    }
  }

  void addNotice(String id, String text) {
    notifications.add(notification(id, text));
  }

  String render(String command, ExitStatus status) {
    if (leftOut > 0) {
      addNotice("truncated", "left out the mildest " + Words.count(leftOut, "result"));
    }
    // GitHub keeps the alerts of each tool apart, so one command's upload leaves the other's open.
    Json driver =
        Json.of("name", command.equals("check") ? "saveproof" : "saveproof " + command)
            .with("semanticVersion", Version.CURRENT)
            .with("rules", rules);
    Json invocation =
        Json.of("executionSuccessful", true)
            .with("exitCode", status.code())
            .with("toolExecutionNotifications", notifications);
    Json run =
        Json.of("tool", Json.of("driver", driver))
            .with("columnKind", "utf16CodeUnits")
            .with("invocations", List.of(invocation))
            .with("results", results);
    return Json.of("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
        .with("version", "2.1.0")
        .with("runs", List.of(run))
        .render();
  }

  private @Nullable List<Json> codeFlows(List<Step> trace) {
    if (trace.isEmpty()) {
      return null;
    }
    List<Json> steps = new ArrayList<>();
    for (Step step : trace) {
      Json message = message(Words.whereInPlace(step.span()) + step.text());
      steps.add(Json.of("location", location(step.span()).with("message", message)));
    }
    return List.of(Json.of("threadFlows", List.of(Json.of("locations", steps))));
  }

  private Json location(Span span) {
    Region region = Region.of(span);
    SourceFile.Embedding inside = span.file().embedding();
    if (inside != null) {
      // GitHub asks for a line, even in a file that has none.
      Json file =
          Json.of("artifactLocation", paths.artifact(inside.file()))
              .with("region", Json.of("startLine", 1));
      return Json.of("physicalLocation", file)
          .with("logicalLocations", List.of(Json.of("fullyQualifiedName", inside.instancePath())))
          .with("properties", Json.of("line", region.line()).with("column", region.column()));
    }
    return Json.of(
        "physicalLocation",
        Json.of("artifactLocation", paths.artifact(span.file().path()))
            .with(
                "region",
                Json.of("startLine", region.line())
                    .with("startColumn", region.column())
                    .with("endLine", region.endLine())
                    .with("endColumn", region.endColumn())));
  }

  private static Json notification(String id, String text) {
    return Json.of("descriptor", Json.of("id", id))
        .with("level", "warning")
        .with("message", message(text));
  }

  /** In a SARIF message, braces mark placeholders and {@code [text](target)} is a link. */
  private static Json message(String text) {
    String literal = text.replace("{", "{{").replace("}", "}}");
    if (literal.contains("](")) {
      literal = literal.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]");
    }
    return Json.of("text", literal);
  }
}
