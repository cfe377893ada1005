package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Span;

/** A span in lines and columns, counted from 1. The end column is the one after the span. */
record Region(int line, int column, int endLine, int endColumn) {
  static Region of(Span span) {
    SourceLine first = SourceLine.at(span.file(), span.start());
    SourceLine last = SourceLine.at(span.file(), Math.max(span.start(), span.end() - 1));
    return new Region(
        first.number(), first.column(span.start()), last.number(), last.column(span.end()));
  }

  /** As in {@code src/Saves.luau:4:27}, which terminals turn into a link. */
  static String place(Span span, ReportStyle style) {
    Region region = of(span);
    return style.show(span.file(), region.line()) + ":" + region.column();
  }
}
