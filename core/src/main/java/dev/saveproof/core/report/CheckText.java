package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.core.check.Problem;
import dev.saveproof.core.check.Withheld;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A check's report for a person. */
public final class CheckText {
  /** With fewer problems, the first is still on the screen when the report ends. */
  private static final int RECAP_FROM = 3;

  private static final int MAX_RECAP = 5;
  private static final int MAX_RULES_NAMED = 3;

  /** A paragraph of the report, for a log that takes each at its own level. */
  public record Section(Level level, String text) {}

  private CheckText() {}

  static String render(CheckResult result, boolean folds, ReportStyle style) {
    StringBuilder report = new StringBuilder();
    for (Section section : sections(result, folds, style)) {
      report.append(section.text()).append('\n');
    }
    Page page = new Page(style);
    recap(page, Problem.fold(result.diagnostics()));
    page.add(summaryInk(result), summary(result)).endLine();
    return report.append(page).append(NextSteps.onCommandLine(result, style)).toString();
  }

  /**
   * Everything that comes before the summary.
   *
   * @param folds whether findings of one rule or one cause share a story
   */
  public static List<Section> sections(CheckResult result, boolean folds, ReportStyle style) {
    List<Section> sections = new ArrayList<>();
    if (folds) {
      for (Problem problem : Problem.fold(result.diagnostics())) {
        sections.add(story(problem, style));
      }
    } else {
      for (Diagnostic diagnostic : result.diagnostics()) {
        sections.add(story(new Problem(diagnostic), style));
      }
    }
    for (List<OpenQuestion> alike : byBlocker(result)) {
      sections.add(new Section(Level.WARNING, blocked(alike, style)));
    }
    if (!result.unread().isEmpty()) {
      Page page = UnreadText.draw(new Page(style), result.unread());
      sections.add(new Section(Level.WARNING, page.toString()));
    }
    return sections;
  }

  /** One blocker can leave many rules undecided, and is worth saying once. */
  static Collection<List<OpenQuestion>> byBlocker(CheckResult result) {
    Map<String, List<OpenQuestion>> groups = new LinkedHashMap<>();
    for (OpenQuestion question : result.undecided()) {
      Lists.at(groups, question.message()).add(question);
    }
    return groups.values();
  }

  /** Names the rules of some open questions, the worst first. */
  public static String rulesOf(List<OpenQuestion> alike) {
    Set<String> ids = new LinkedHashSet<>();
    for (OpenQuestion question : alike) {
      ids.add(question.rule().id());
    }
    List<String> named = new ArrayList<>(ids);
    return named.size() <= MAX_RULES_NAMED
        ? String.join(", ", named)
        : named.get(0) + " and " + (named.size() - 1) + " more rules";
  }

  /** One line, which never sounds clean when something was left undecided or unread. */
  public static String summary(CheckResult result) {
    List<String> counts = new ArrayList<>();
    for (Level level : Level.values()) {
      Words.addCount(counts, result.count(level), Words.of(level), "");
    }
    Set<String> undecidedRules = new HashSet<>();
    for (OpenQuestion question : result.undecided()) {
      undecidedRules.add(question.rule().id());
    }
    List<String> gaps = new ArrayList<>();
    Words.addCount(gaps, undecidedRules.size(), "rule", " undecided");
    Words.addCount(gaps, result.unread().size(), "path", " not read");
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

  /** The worst problems again, at the end, where the eye lands in a terminal. */
  private static void recap(Page page, List<Problem> problems) {
    if (problems.size() < RECAP_FROM) {
      return;
    }
    page.add(Ink.BOLD, "Mend these first:").endLine();
    for (int i = 0; i < Math.min(problems.size(), MAX_RECAP); i++) {
      Diagnostic lead = problems.get(i).lead();
      int others = problems.get(i).size() - 1;
      page.add("  " + (i + 1) + ". ").add(Ink.of(lead.level()), Words.of(lead.level()));
      page.add(": " + lead.message() + "  ").add(Ink.CYAN, Region.place(lead.span(), page.style));
      page.add(others == 0 ? "" : " (+" + others + ")").endLine();
    }
    page.endLine();
  }

  private static Section story(Problem problem, ReportStyle style) {
    Diagnostic lead = problem.lead();
    Page page = heading(new Page(style), lead).add(Ink.BOLD, ": " + lead.message()).endLine();
    String margin = " ".repeat(Excerpts.draw(page, lead.finding(), Ink.of(lead.level())));
    if (!problem.repeats().isEmpty()) {
      page.add(margin).add(Ink.CYAN, " = ").add(Ink.BOLD, "the same fault, elsewhere:").endLine();
      places(page, margin, problem.repeats(), lead.message());
    }
    for (List<Diagnostic> alike : problem.consequences()) {
      Diagnostic first = alike.get(0);
      page.add(margin).add(Ink.CYAN, " = ").add(Ink.BOLD, "same cause: ");
      heading(page, first).add(": " + first.message()).endLine();
      places(page, margin, alike, first.message());
      if (!first.finding().help().isEmpty()) {
        page.add(margin + "     help: " + first.finding().help()).endLine();
      }
    }
    return new Section(lead.level(), page.toString());
  }

  private static void places(Page page, String margin, List<Diagnostic> alike, String alreadySaid) {
    for (Diagnostic diagnostic : alike) {
      page.add(margin + "     at ").add(Region.place(diagnostic.span(), page.style));
      page.add(diagnostic.message().equals(alreadySaid) ? "" : ": " + diagnostic.message())
          .endLine();
    }
  }

  private static String blocked(List<OpenQuestion> alike, ReportStyle style) {
    Page page = new Page(style).add(Ink.MAGENTA, "undecided[" + rulesOf(alike) + "]");
    page.add(Ink.BOLD, ": " + alike.get(0).message()).endLine();
    Set<Span> shown = new HashSet<>();
    for (OpenQuestion question : alike) {
      if (shown.add(question.span())) {
        page.add(Ink.CYAN, "  --> ").add(Region.place(question.span(), style)).endLine();
      }
    }
    return page.toString();
  }

  private static Page heading(Page page, Diagnostic diagnostic) {
    String label = Words.of(diagnostic.level()) + "[" + diagnostic.rule().id() + "]";
    return page.add(Ink.of(diagnostic.level()), label);
  }
}
