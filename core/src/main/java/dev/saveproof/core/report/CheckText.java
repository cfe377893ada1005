package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.core.check.Remark;
import dev.saveproof.core.check.Withheld;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A check's report for a person. */
public final class CheckText {
  /** How many findings of one rule in one file tell their whole story. The rest get a line each. */
  private static final int MAX_STORIES = 2;

  /** A paragraph of the report, for a log that takes each at its own level. */
  public record Section(Level level, String text) {}

  private CheckText() {}

  static String render(CheckResult result, ReportStyle style) {
    StringBuilder report = new StringBuilder();
    for (Section section : sections(result, style)) {
      report.append(section.text()).append('\n');
    }
    Page page = new Page(style).add(summaryInk(result), summary(result)).endLine();
    drawBaseline(page, result.withheld());
    if (!result.diagnostics().isEmpty()) {
      drawNextStep(page, result.diagnostics().get(0), result.folder());
    } else if (!result.undecided().isEmpty()) {
      page.add("Next: remove what blocks each undecided rule, and check again.").endLine();
    }
    return report.append(page).toString();
  }

  /** Everything that comes before the summary. */
  public static List<Section> sections(CheckResult result, ReportStyle style) {
    List<Section> sections = new ArrayList<>();
    Map<List<Object>, List<Diagnostic>> byRuleAndFile = new LinkedHashMap<>();
    for (Diagnostic found : result.diagnostics()) {
      Path file = found.span().file().path();
      Lists.at(byRuleAndFile, List.of(found.level(), found.rule().id(), file)).add(found);
    }
    for (List<Diagnostic> alike : byRuleAndFile.values()) {
      Level level = alike.get(0).level();
      int told = Math.min(MAX_STORIES, alike.size());
      for (Diagnostic diagnostic : alike.subList(0, told)) {
        sections.add(new Section(level, story(diagnostic, style)));
      }
      if (told < alike.size()) {
        sections.add(new Section(level, inBrief(alike.subList(told, alike.size()), style)));
      }
    }
    Map<List<Object>, List<OpenQuestion>> byBlocker = new LinkedHashMap<>();
    for (OpenQuestion question : result.undecided()) {
      Lists.at(byBlocker, List.of(question.rule().id(), question.message())).add(question);
    }
    for (List<OpenQuestion> alike : byBlocker.values()) {
      sections.add(new Section(Level.WARNING, blocked(alike, style)));
    }
    if (!result.unread().isEmpty()) {
      Page page = UnreadText.draw(new Page(style), result.unread());
      sections.add(new Section(Level.WARNING, page.toString()));
    }
    return sections;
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
    Withheld withheld = result.withheld();
    String none = withheld.baselined() > 0 ? "No new findings" : "No findings";
    String found = counts.isEmpty() ? none : Words.list(counts, "and");
    List<String> unreported = new ArrayList<>();
    Words.addCount(unreported, withheld.baselined(), "finding", " in the baseline");
    Words.addCount(unreported, withheld.allowed(), "allowed finding", "");
    Words.addCount(unreported, withheld.excludedScripts(), "excluded script", "");
    Words.addCount(unreported, result.otherScripts(), "library or test script", "");
    return (result.ownScripts() == 0
            ? "Nothing was checked"
            : found + " in " + Words.count(result.ownScripts(), "script"))
        + (gaps.isEmpty() ? "" : ", with " + Words.list(gaps, "and"))
        + (unreported.isEmpty()
            ? "."
            : " (not reporting on " + Words.list(unreported, "and") + ").");
  }

  private static Ink summaryInk(CheckResult result) {
    if (!result.diagnostics().isEmpty()) {
      return Ink.of(result.diagnostics().get(0).level());
    }
    boolean complete =
        result.undecided().isEmpty() && result.unread().isEmpty() && result.ownScripts() > 0;
    return complete ? Ink.GREEN : Ink.MAGENTA;
  }

  private static void drawBaseline(Page page, Withheld withheld) {
    if (withheld.written() != null) {
      page.add("Wrote " + page.style.show(withheld.written()) + ". ");
      page.add("Commit it, and checks report only new findings.").endLine();
    } else if (withheld.mended() > 0) {
      page.add(Words.count(withheld.mended(), "finding") + " in the baseline ");
      page.add(withheld.mended() == 1 ? "is" : "are");
      page.add(" gone. `--write-baseline` keeps that from coming back unseen.").endLine();
    }
  }

  private static void drawNextStep(Page page, Diagnostic first, Path folder) {
    page.add("Next: `saveproof explain " + first.rule().id() + "` shows how to mend the first");
    // With several games, the first finding may belong to another.
    if (first.span().file().path().startsWith(folder)) {
      String verify = ReplayCommand.verify(folder, page.style);
      page.add(", and `" + verify + "` tries the game under faults");
    }
    page.add(".").endLine();
  }

  private static String story(Diagnostic diagnostic, ReportStyle style) {
    Page page = heading(diagnostic, diagnostic.message(), style);
    Excerpts.draw(page, diagnostic.finding(), Ink.of(diagnostic.level()));
    return page.toString();
  }

  private static String inBrief(List<Diagnostic> rest, ReportStyle style) {
    Page page = heading(rest.get(0), rest.size() + " more in the same file", style);
    for (Diagnostic diagnostic : rest) {
      pointAt(page, diagnostic).add(": " + diagnostic.message()).endLine();
    }
    return page.toString();
  }

  private static String blocked(List<OpenQuestion> alike, ReportStyle style) {
    OpenQuestion first = alike.get(0);
    Page page = new Page(style).add(Ink.MAGENTA, "undecided[" + first.rule().id() + "]");
    page.add(Ink.BOLD, ": " + first.message()).endLine();
    for (OpenQuestion question : alike) {
      pointAt(page, question).endLine();
    }
    return page.toString();
  }

  private static Page heading(Diagnostic diagnostic, String words, ReportStyle style) {
    String label = Words.of(diagnostic.level()) + "[" + diagnostic.rule().id() + "]";
    Page page = new Page(style).add(Ink.of(diagnostic.level()), label);
    return page.add(Ink.BOLD, ": " + words).endLine();
  }

  private static Page pointAt(Page page, Remark remark) {
    return page.add(Ink.CYAN, "  --> ").add(Region.place(remark.span(), page.style));
  }
}
