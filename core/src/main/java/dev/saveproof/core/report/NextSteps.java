package dev.saveproof.core.report;

import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.Withheld;
import dev.saveproof.fixes.Fixes;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The last lines of a check's report: what to do now, as commands to copy. */
public final class NextSteps {
  /** With fewer findings, it is better to mend them than to set them aside. */
  private static final int BASELINE_WORTHY = 6;

  private final CheckResult result;
  private final Page page;
  private final boolean inMaven;

  private NextSteps(CheckResult result, ReportStyle style, boolean inMaven) {
    this.result = result;
    this.page = new Page(style);
    this.inMaven = inMaven;
  }

  static String onCommandLine(CheckResult result, ReportStyle style) {
    return new NextSteps(result, style, false).draw();
  }

  public static String inMaven(CheckResult result, ReportStyle style) {
    return new NextSteps(result, style, true).draw();
  }

  private String draw() {
    Withheld withheld = result.withheld();
    if (withheld.written() != null) {
      page.add("Wrote " + page.style.show(withheld.written()) + ". ");
      page.add("Commit it, and checks report only new findings.").endLine();
    } else if (withheld.mended() > 0) {
      page.add(Words.count(withheld.mended(), "finding") + " in the baseline ");
      page.add(withheld.mended() == 1 ? "is" : "are");
      page.add(" gone. Write the baseline again, or the fault could return unseen.").endLine();
    }
    if (!result.diagnostics().isEmpty()) {
      table(steps(result.diagnostics()));
    } else if (!result.undecided().isEmpty()) {
      page.add("Next: remove what blocks each undecided rule, and check again.").endLine();
    }
    return page.toString();
  }

  private Map<String, String> steps(List<Diagnostic> found) {
    Diagnostic first = found.get(0);
    Path game = result.scope();
    int mendable = 0;
    boolean aboutData = false;
    for (Diagnostic diagnostic : found) {
      String rule = diagnostic.rule().id();
      mendable += Fixes.rules().contains(rule) ? 1 : 0;
      aboutData |= !rule.equals("syntax-error") && !rule.equals("unused-suppression");
    }
    Map<String, String> steps = new LinkedHashMap<>();
    // With several paths, the first finding may belong to another game than the folder's.
    boolean isKnown = inMaven || first.span().file().path().startsWith(game);
    if (mendable > 0 && isKnown) {
      String share = found.size() == 1 ? "this" : mendable + " of these";
      steps.put(spell("fix", game), "tries to mend " + share + ", and shows each patch that works");
    }
    if (aboutData && isKnown) {
      steps.put(spell("verify", game), "shows what players lose, on simulated servers");
    }
    if (!inMaven) {
      steps.put("saveproof explain " + first.rule().id(), "shows a bad and a good example");
    }
    if (found.size() >= BASELINE_WORTHY && result.withheld().baselined() == 0 && isKnown) {
      steps.put(
          spell("check", game) + (inMaven ? " -Dsaveproof.writeBaseline" : " --write-baseline"),
          "sets these aside, so that only new findings fail");
    }
    return steps;
  }

  private String spell(String verb, Path game) {
    return inMaven ? "mvn saveproof:" + verb : ReplayCommand.forGame(verb, game, page.style);
  }

  private void table(Map<String, String> steps) {
    int width = 0;
    for (String command : steps.keySet()) {
      width = Math.max(width, command.length());
    }
    String label = "Next: ";
    for (Map.Entry<String, String> step : steps.entrySet()) {
      page.add(label)
          .add(Ink.BOLD, Words.pad(step.getKey(), width))
          .add("  " + step.getValue())
          .endLine();
      label = " ".repeat(label.length());
    }
  }
}
