package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.check.Remark;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Unread;
import java.util.ArrayList;
import java.util.List;

/** The objects that are alike in the JSON reports of all commands. */
final class JsonParts {
  private JsonParts() {}

  static Json remark(Remark remark, ReportStyle style) {
    Json json =
        Json.of("rule", remark.rule().id())
            .with("level", Words.of(remark.level()))
            .with("message", remark.message());
    return region(json, remark.span(), style);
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
  static Json line(Json json, SourceFile file, int line, ReportStyle style) {
    SourceFile.Embedding inside = file.embedding();
    return json.with("path", style.show(inside == null ? file.path() : inside.file()))
        .with("instancePath", inside == null ? null : inside.instancePath())
        .with("line", line);
  }

  static Json region(Json json, Span span, ReportStyle style) {
    Region region = Region.of(span);
    return line(json, span.file(), region.line(), style)
        .with("column", region.column())
        .with("endLine", region.endLine())
        .with("endColumn", region.endColumn());
  }
}
