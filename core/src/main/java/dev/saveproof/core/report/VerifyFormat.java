package dev.saveproof.core.report;

import dev.saveproof.core.verify.VerifyResult;

/** The forms of a verification's report. */
public enum VerifyFormat {
  TEXT,
  JSON,
  SARIF,
  HTML,
  GITHUB,
  MARKDOWN;

  public String render(VerifyResult result, ReportStyle style) {
    return switch (this) {
      case TEXT -> new VerifyText(result, style).render();
      case JSON -> new VerifyJson(result, style).render();
      case SARIF -> VerifySarif.render(result, style);
      case HTML -> new VerifyHtml(result, style).render();
      case GITHUB -> Annotations.of(result, style);
      case MARKDOWN -> JobSummary.of(result, style);
    };
  }
}
