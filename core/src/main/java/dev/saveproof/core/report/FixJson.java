package dev.saveproof.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.fix.Fix;
import dev.saveproof.core.fix.FixResult;
import java.util.Arrays;
import java.util.Base64;

/** What {@code fix} found out, and its diff, for a program. */
public final class FixJson {
  /** Goes up when a field is removed or changes its meaning. */
  private static final int FORMAT_VERSION = 1;

  private FixJson() {}

  public static String of(FixResult result, ReportStyle style) {
    FixDiff diff = new FixDiff(result, style);
    byte[] bytes = diff.bytes();
    String text = new String(bytes, UTF_8);
    boolean isText = Arrays.equals(text.getBytes(UTF_8), bytes);
    return Json.of("formatVersion", FORMAT_VERSION)
        .with("exitStatus", result.status().code())
        .with("fixes", Lists.each(result.fixes(), fix -> fix(fix, style)))
        .with(
            "refusals",
            Lists.each(
                result.refusals(),
                refusal ->
                    finding(refusal.rule(), refusal.span(), style)
                        .with("reason", refusal.reason())
                        .with("help", refusal.byHand())))
        .with("files", Lists.each(result.changes(), change -> style.show(change.before().path())))
        .with("written", result.wasWritten())
        .with("diffFolder", diff.folder())
        .with("diff", isText ? text : null)
        .with("diffBase64", isText ? null : Base64.getEncoder().encodeToString(bytes))
        .with(
            "undecided",
            Lists.each(result.undecided(), question -> JsonParts.remark(question, style)))
        .with("unread", JsonParts.unread(result.unread(), style))
        .render();
  }

  private static Json fix(Fix fix, ReportStyle style) {
    return finding(fix.rule(), fix.span(), style)
        .with("status", Words.of(fix.status()))
        .with("applied", fix.isApplied())
        .with("summary", fix.summary())
        .with("evidence", fix.evidence())
        .with("help", fix.help());
  }

  private static Json finding(String rule, Span span, ReportStyle style) {
    return JsonParts.line(Json.of("rule", rule), span.file(), span.line(), style);
  }
}
