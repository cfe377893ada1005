package dev.saveproof.core.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.core.check.CheckResult;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.core.check.Problem;
import dev.saveproof.core.check.Remark;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.verify.Incident;
import dev.saveproof.core.verify.ScenarioReport;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.game.Unread;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.TimelineEvent;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A report in Markdown, for the page of a GitHub job or a comment on a pull request. */
public final class JobSummary {
  /** GitHub drops a step's summary of over 1 MiB, and a char can take three bytes. */
  private static final int MAX_CHARS = 300_000;

  private final StringBuilder out = new StringBuilder();
  private final ReportStyle style;
  private int leftOut;

  private JobSummary(String command, String summary, ReportStyle style) {
    this.style = style;
    out.append("## saveproof " + command + "\n\n" + Markdown.prose(summary) + "\n");
  }

  /** Adds a report to the summary of the GitHub job, if this process is part of one. */
  public static void publish(String markdown, Map<String, String> environment) {
    String file = environment.getOrDefault("GITHUB_STEP_SUMMARY", "");
    if (!file.isEmpty()) {
      try (OutputStream summary = new FileOutputStream(file, true)) {
        summary.write((markdown + "\n").getBytes(UTF_8));
      } catch (IOException e) {
        throw new SaveproofException("cannot write the job summary: " + e.getMessage(), e);
      }
    }
  }

  static String of(CheckResult result, ReportStyle style) {
    JobSummary summary = new JobSummary("check", CheckText.summary(result), style);
    Problem.fold(result.diagnostics()).forEach(summary::problem);
    List<String> undecided = new ArrayList<>();
    for (List<OpenQuestion> alike : CheckText.byBlocker(result)) {
      undecided.add(summary.mention(CheckText.rulesOf(alike), alike.get(0)));
    }
    summary.list("Undecided", undecided);
    return summary.endWith(result.unread());
  }

  static String of(VerifyResult result, ReportStyle style) {
    JobSummary summary = new JobSummary("verify", VerifyText.summary(result), style);
    summary.out.append("\n| Scenario | Verdict | What happened |\n|---|---|---|\n");
    for (ScenarioReport scenario : result.scenarios()) {
      String verdict = scenario.verdict().id();
      summary.add(
          ("| `" + scenario.scenario().id() + "` | ")
              + (scenario.losses().isEmpty() ? verdict : "**" + verdict + "**")
              + (" | " + Markdown.text(scenario.summary()) + " |\n"));
    }
    for (ScenarioReport scenario : result.scenarios()) {
      for (Incident incident : scenario.losses()) {
        summary.loss(scenario, incident, ReplayCommand.of(incident, result, style));
      }
    }
    List<String> blockers = new ArrayList<>();
    VerifyWords.blockers(result)
        .forEach(
            (blocker, ids) ->
                blockers.add(
                    Words.list(ids, "and")
                        + (": " + Markdown.prose(blocker.problem() + " " + blocker.advice()))));
    summary.list("Inconclusive", blockers);
    return summary.endWith(result.unread());
  }

  private String mention(String rules, Remark remark) {
    return Markdown.code(rules)
        + (" at " + Markdown.code(Region.place(remark.span(), style)))
        + (": " + Markdown.prose(remark.message()));
  }

  private void problem(Problem problem) {
    finding(problem.lead());
    related("The same fault, elsewhere", problem.repeats());
    related("Same cause", problem.consequences().stream().flatMap(List::stream).toList());
  }

  private void related(String title, List<Diagnostic> findings) {
    String lead = "\n**" + title + ":**\n\n";
    for (Diagnostic found : findings) {
      add(lead + "- " + mention(found.rule().id(), found) + "\n");
      lead = "";
    }
  }

  private void finding(Diagnostic diagnostic) {
    StringBuilder part = new StringBuilder("\n### ");
    part.append(Words.of(diagnostic.level()) + ": " + Markdown.prose(diagnostic.message()));
    part.append("\n\n" + Markdown.code(diagnostic.rule().id()));
    part.append(" at " + Markdown.code(Region.place(diagnostic.span(), style)) + "\n\n");
    for (Step step : diagnostic.finding().trace()) {
      part.append("1. " + Markdown.code(Region.place(step.span(), style)));
      part.append(" " + Markdown.prose(step.text()) + "\n");
    }
    add(
        part
            + (diagnostic.finding().trace().isEmpty() ? "" : "\n")
            + help(diagnostic.finding().help()));
  }

  private void loss(ScenarioReport scenario, Incident incident, String replay) {
    Loss loss = incident.loss();
    StringBuilder part = new StringBuilder("\n### ");
    part.append(scenario.scenario().id() + ": " + Markdown.prose(loss.summary()));
    part.append("\n\nIn " + Markdown.text(VerifyWords.save(loss.store(), loss.key())));
    part.append(", at " + Markdown.code(VerifyWords.place(incident.position(), style)) + ".\n\n");
    part.append("<details><summary>Timeline</summary>\n\n| Time | Where | What |\n|--:|---|---|\n");
    for (TimelineEvent event : loss.timeline()) {
      String at =
          event.position() == null ? "" : " (" + VerifyWords.place(event.position(), style) + ")";
      part.append("| " + VerifyWords.time(event) + " | " + Markdown.text(VerifyWords.lane(event)));
      part.append(" | " + Markdown.text(event.text() + at) + " |\n");
    }
    add(
        part
            + "\n</details>\n\n"
            + help(incident.help())
            + "\n**Replay:** "
            + Markdown.code(replay)
            + "\n");
  }

  private static String help(String help) {
    return help.isEmpty() ? "" : "**Help:** " + Markdown.prose(help) + "\n";
  }

  private void list(String title, List<String> items) {
    if (!items.isEmpty()) {
      out.append("\n### " + title + "\n\n");
      items.forEach(item -> add("- " + item + "\n"));
    }
  }

  private void add(String part) {
    if (leftOut == 0 && out.length() + part.length() <= MAX_CHARS) {
      out.append(part);
    } else {
      leftOut++;
    }
  }

  private String endWith(List<Unread> unread) {
    list(
        "Not read",
        Lists.each(
            unread,
            item -> Markdown.code(style.show(item.path())) + ": " + Markdown.prose(item.reason())));
    if (leftOut > 0) {
      out.append("\nLeft out for space: " + Words.count(leftOut, "item") + ".\n");
    }
    return out.toString();
  }
}
