package dev.saveproof.core.report;

import dev.saveproof.core.check.CheckResult;

/** The forms of a check's report. */
public enum CheckFormat {
  TEXT,
  /** Text in which every finding tells its own story. */
  FULL,
  JSON,
  SARIF,
  GITHUB,
  MARKDOWN;

  public String render(CheckResult result, ReportStyle style) {
    return switch (this) {
      case TEXT -> CheckText.render(result, true, style);
      case FULL -> CheckText.render(result, false, style);
      case JSON -> CheckJson.render(result, style);
      case SARIF -> CheckSarif.render(result, style);
      case GITHUB -> Annotations.of(result, style);
      case MARKDOWN -> JobSummary.of(result, style);
    };
  }
}
