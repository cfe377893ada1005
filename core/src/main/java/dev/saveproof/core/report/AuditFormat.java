package dev.saveproof.core.report;

import dev.saveproof.core.audit.AuditResult;

/** The forms of an audit's report. */
public enum AuditFormat {
  TEXT,
  JSON,
  HTML;

  public String render(AuditResult result, ReportStyle style) {
    return switch (this) {
      case TEXT -> new AuditText(result, style).render();
      case JSON -> new AuditJson(result, style).render();
      case HTML -> new AuditHtml(result, style.within(result.simulation().folder())).render();
    };
  }
}
