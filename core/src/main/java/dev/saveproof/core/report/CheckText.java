package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.game.Unread;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A check's report for a person. */
public final class CheckText {
  private static final int MAX_UNREAD_SHOWN = 8;

  private CheckText() {}

  static String render(CheckResult result, ReportStyle style) {
    Page page = new Page(style);
    for (Diagnostic diagnostic : result.diagnostics()) {
      draw(page, diagnostic).endLine();
    }
    for (OpenQuestion question : result.undecided()) {
      draw(page, question).endLine();
    }
    drawUnread(page, result.unread());
    page.add(summaryInk(result), summary(result)).endLine();
    if (!result.diagnostics().isEmpty()) {
      String rule = result.diagnostics().get(0).rule().id();
      page.add("Next: `saveproof explain " + rule + "` shows how to mend the first, ");
      page.add("and `saveproof verify` tries the game under faults.").endLine();
    } else if (!result.undecided().isEmpty()) {
      page.add("Next: remove what blocks each undecided rule, and check again.").endLine();
    }
    return page.toString();
  }

  /** One finding with its excerpts, for a log that takes each at its own level. */
  public static String describe(Diagnostic diagnostic, ReportStyle style) {
    return draw(new Page(style), diagnostic).toString();
  }

  public static String describe(OpenQuestion question, ReportStyle style) {
    return draw(new Page(style), question).toString();
  }

  /** One line, which never sounds clean when something was left undecided or unread. */
  public static String summary(CheckResult result) {
    List<String> counts = new ArrayList<>();
    for (Level level : Level.values()) {
      if (result.count(level) > 0) {
        counts.add(Words.count(result.count(level), Words.of(level)));
      }
    }
    Set<String> undecidedRules = new HashSet<>();
    for (OpenQuestion question : result.undecided()) {
      undecidedRules.add(question.rule().id());
    }
    List<String> gaps = new ArrayList<>();
    if (!undecidedRules.isEmpty()) {
      gaps.add(Words.count(undecidedRules.size(), "rule") + " undecided");
    }
    if (!result.unread().isEmpty()) {
      gaps.add(Words.count(result.unread().size(), "path") + " not read");
    }
    String found = counts.isEmpty() ? "No findings" : Words.list(counts, "and");
    String others = Words.count(result.otherScripts(), "library or test script");
    return (result.ownScripts() == 0
            ? "Nothing was checked"
            : found + " in " + Words.count(result.ownScripts(), "script"))
        + (gaps.isEmpty() ? "" : ", with " + Words.list(gaps, "and"))
        + (result.otherScripts() == 0 ? "." : " (not reporting on " + others + ").");
  }

  private static Ink summaryInk(CheckResult result) {
    if (!result.diagnostics().isEmpty()) {
      return Ink.of(result.diagnostics().get(0).level());
    }
    boolean complete =
        result.undecided().isEmpty() && result.unread().isEmpty() && result.ownScripts() > 0;
    return complete ? Ink.GREEN : Ink.MAGENTA;
  }

  private static Page draw(Page page, Diagnostic diagnostic) {
    Ink ink = Ink.of(diagnostic.level());
    page.add(ink, Words.of(diagnostic.level()) + "[" + diagnostic.rule().id() + "]");
    page.add(Ink.BOLD, ": " + diagnostic.message()).endLine();
    Excerpts.draw(page, diagnostic.finding(), ink);
    return page;
  }

  private static Page draw(Page page, OpenQuestion question) {
    page.add(Ink.MAGENTA, "undecided[" + question.rule().id() + "]");
    page.add(Ink.BOLD, ": " + question.message()).endLine();
    return page.add(Ink.CYAN, "  --> ").add(Region.place(question.span(), page.style)).endLine();
  }

  static void drawUnread(Page page, List<Unread> unread) {
    if (unread.isEmpty()) {
      return;
    }
    page.add(Ink.MAGENTA, "not read")
        .add(Ink.BOLD, ": this report cannot vouch for these paths")
        .endLine();
    for (Unread item : unread.subList(0, Math.min(MAX_UNREAD_SHOWN, unread.size()))) {
      page.add("  - " + page.style.show(item.path()) + ": " + item.reason()).endLine();
    }
    if (unread.size() > MAX_UNREAD_SHOWN) {
      int more = unread.size() - MAX_UNREAD_SHOWN;
      page.add("  - and " + more + " more, which `--format json` lists").endLine();
    }
    page.endLine();
  }
}
