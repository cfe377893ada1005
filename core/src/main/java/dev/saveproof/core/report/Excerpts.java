package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.game.SourceFile;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws a finding's story: its lines of source in the order that they run, with each step marked.
 */
final class Excerpts {
  /** A span of more lines shows only its first. */
  private static final int MAX_SPAN_LINES = 3;

  /** A longer line is cut down to the part around its mark. */
  private static final int MAX_LINE_BYTES = 140;

  private static final int BYTES_BEFORE_MARK = 40;
  private static final int MAX_INDENT = 4;
  private static final String CUT = "...";

  /** The part of a step's span that lies on one line. */
  private record Mark(Span span, SourceLine line, boolean primary, String label) {}

  private final Page page;
  private final Ink ink;
  private final List<Mark> marks = new ArrayList<>();
  private int gutterWidth = 2;

  private Excerpts(Page page, Ink ink) {
    this.page = page;
    this.ink = ink;
  }

  /** Returns the width of the line numbers, for lines that go on below. */
  static int draw(Page page, Finding finding, Ink ink) {
    Excerpts excerpts = new Excerpts(page, ink);
    excerpts.markSteps(finding);
    excerpts.draw(finding);
    return excerpts.gutterWidth;
  }

  private void markSteps(Finding finding) {
    List<Step> trace = finding.trace();
    int primary = 0;
    while (primary < trace.size() && !overlap(trace.get(primary).span(), finding.span())) {
      primary++;
    }
    if (primary == trace.size()) {
      mark(finding.span(), true, "");
    }
    for (int i = 0; i < trace.size(); i++) {
      String number = trace.size() == 1 ? "" : (i + 1) + ". ";
      mark(trace.get(i).span(), i == primary, number + trace.get(i).text());
    }
  }

  /** Whether two spans point at the same thing, as a call and the name in it do. */
  private static boolean overlap(Span a, Span b) {
    return a.file().equals(b.file())
        && a.line() == b.line()
        && (a.start() == b.start() || a.end() == b.end());
  }

  private void mark(Span span, boolean primary, String label) {
    Region region = Region.of(span);
    int last = region.endLine() - region.line() < MAX_SPAN_LINES ? region.endLine() : region.line();
    for (int line = region.line(); line <= last; line++) {
      marks.add(
          new Mark(
              span, SourceLine.numbered(span.file(), line), primary, line == last ? label : ""));
    }
    gutterWidth = Math.max(gutterWidth, Integer.toString(last).length());
  }

  private void draw(Finding finding) {
    Span first = marks.get(0).span();
    if (first.file().equals(finding.span().file())) {
      header("--> ", finding.span());
    } else {
      // An arrow names the file of the lines below it.
      header(" at ", finding.span());
      header("--> ", first);
    }
    gutter("").endLine();
    for (int from = 0; from < marks.size(); ) {
      int to = from + 1;
      while (to < marks.size() && follows(marks.get(to), marks.get(to - 1))) {
        to++;
      }
      Span span = marks.get(from).span();
      if (from > 0 && span.file().equals(marks.get(from - 1).span().file())) {
        page.add(Ink.CYAN, CUT).endLine();
      } else if (from > 0) {
        header("::: ", span);
      }
      drawRun(marks.subList(from, to));
      from = to;
    }
    if (!finding.help().isEmpty()) {
      gutter("").endLine();
      page.add(" ".repeat(gutterWidth)).add(Ink.CYAN, " = ").add(Ink.BOLD, "help: ");
      page.add(finding.help()).endLine();
    }
  }

  private static boolean follows(Mark mark, Mark previous) {
    SourceFile file = mark.span().file();
    return file.equals(previous.span().file()) && mark.line().number() >= previous.line().number();
  }

  /** Draws marks that go down one file. */
  private void drawRun(List<Mark> run) {
    int indent = Integer.MAX_VALUE;
    for (Mark mark : run) {
      if (mark.line().startOfCode() < mark.line().end()) {
        indent = Math.min(indent, indentOf(mark.line()));
      }
    }
    int dedent = Math.max(0, indent - MAX_INDENT);
    int previous = 0;
    for (Mark mark : run) {
      int number = mark.line().number();
      if (previous > 0 && number > previous + 1) {
        page.add(Ink.CYAN, CUT).endLine();
      }
      drawMark(mark, dedent, number != previous);
      previous = number;
    }
  }

  private void drawMark(Mark mark, int dedent, boolean newLine) {
    SourceLine line = mark.line();
    int code = line.startOfCode();
    int start = Math.max(code, line.clamp(mark.span().start()));
    int from = code;
    int to = line.end();
    boolean tooLong = to - from > MAX_LINE_BYTES;
    if (tooLong) {
      from = Math.max(code, line.startOfCharacter(start - BYTES_BEFORE_MARK));
      to = line.startOfCharacter(from + MAX_LINE_BYTES);
    }
    int end = Math.max(start, Math.min(to, mark.span().end()));
    int indent = Math.min(MAX_LINE_BYTES, Math.max(0, indentOf(line) - dedent));
    String lead = " ".repeat(indent + 1) + (from > code ? CUT : "");
    if (newLine || tooLong) {
      String text = lead + line.text(from, to) + (to < line.end() ? CUT : "");
      gutter(Integer.toString(line.number())).add(text.stripTrailing()).endLine();
    }
    String underline = (mark.primary() ? "^" : "-").repeat(Math.max(1, width(line, start, end)));
    gutter("").add(" ".repeat(lead.length() + width(line, from, start)));
    page.add(mark.primary() ? ink : Ink.CYAN, (underline + " " + mark.label()).stripTrailing());
    page.endLine();
  }

  private static int indentOf(SourceLine line) {
    return width(line, line.start(), line.startOfCode());
  }

  private static int width(SourceLine line, int from, int to) {
    return TerminalText.width(TerminalText.safe(line.text(from, to)));
  }

  private void header(String arrow, Span span) {
    page.add(" ".repeat(gutterWidth)).add(Ink.CYAN, arrow);
    page.add(Region.place(span, page.style)).endLine();
  }

  private Page gutter(String number) {
    return page.add(" ".repeat(gutterWidth - number.length())).add(Ink.CYAN, number + " |");
  }
}
