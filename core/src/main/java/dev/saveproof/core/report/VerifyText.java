package dev.saveproof.core.report;

import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.verify.Incident;
import dev.saveproof.core.verify.PlaceReport;
import dev.saveproof.core.verify.ScenarioReport;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.ObservedSave;
import dev.saveproof.runtime.verify.SourcePosition;
import dev.saveproof.runtime.verify.Symptom;
import dev.saveproof.runtime.verify.TimelineEvent;
import dev.saveproof.runtime.verify.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A verification's report for a person: the evidence, then the verdicts where the eye lands. */
public final class VerifyText {
  private static final int LABEL_WIDTH = 12;

  private final VerifyResult result;
  private final Page page;

  VerifyText(VerifyResult result, ReportStyle style) {
    this.result = result;
    this.page = new Page(style);
  }

  /** One line that counts the verdicts. */
  public static String summary(VerifyResult result) {
    if (result.scenarios().isEmpty()) {
      return "No scenario falls to this shard.";
    }
    List<String> counts = new ArrayList<>();
    for (Verdict verdict : Verdict.values()) {
      if (result.count(verdict) > 0) {
        String outcome = verdict == Verdict.LOSS ? "lost data" : verdict.id().replace('-', ' ');
        counts.add(result.count(verdict) + " " + outcome);
      }
    }
    return Words.count(result.scenarios().size(), "scenario")
        + " with seed "
        + result.request().options().seed()
        + ": "
        + Words.list(counts, "and")
        + ".";
  }

  /** One line on how far a verification has come. The total is 0 while it is unknown. */
  public static String progress(String activity, int done, int total) {
    return "verifying: " + (total > 0 ? done + "/" + total + " runs, " : "") + activity;
  }

  String render() {
    for (ScenarioReport scenario : result.scenarios()) {
      scenario.losses().forEach(loss -> incident(scenario, loss));
      scenario.risks().forEach(risk -> incident(scenario, risk));
    }
    VerifyWords.blockers(result).forEach(this::blocker);
    symptoms();
    saves();
    if (!result.unread().isEmpty()) {
      UnreadText.draw(page, result.unread()).endLine();
    }
    verdicts();
    page.add(Ink.BOLD, summary(result)).endLine();
    if (result.count(Verdict.LOSS) > 0) {
      page.add("Next: mend the first loss and run its replay command. ");
      page.add("`--output verify.html` draws the timelines.").endLine();
    } else if (result.count(Verdict.INCONCLUSIVE) > 0) {
      page.add("Next: follow the help for each inconclusive scenario.").endLine();
    }
    return page.toString();
  }

  private void incident(ScenarioReport scenario, Incident incident) {
    Loss loss = incident.loss();
    boolean risk = incident.assumption() != null;
    String title = (risk ? "risk[" : "loss[") + scenario.scenario().id() + "]";
    page.add(risk ? Ink.YELLOW : Ink.RED, title).add(Ink.BOLD, ": " + loss.summary()).endLine();
    row("scenario", scenario.scenario().description());
    row("only if", incident.assumption());
    row("place", result.namesPlaces() ? incident.place() : null);
    row("save", VerifyWords.save(loss.store(), loss.key()));
    row("field", VerifyWords.field(loss.field()) + ": " + loss.before() + " -> " + loss.after());
    row("also", loss.otherFields().isEmpty() ? null : VerifyWords.fields(loss.otherFields()));
    source("write", loss.writtenAt());
    // Risks would bury the losses, so each keeps its timeline for its replay.
    if (!risk || result.request().options().replay() != null) {
      timeline(loss.timeline());
    }
    for (Diagnostic cause : incident.causes()) {
      row("cause", cause.rule().id() + " at " + Region.place(cause.span(), page.style));
    }
    row("help", incident.help());
    row("replay", ReplayCommand.of(incident, result, page.style));
    page.endLine();
  }

  private void timeline(List<TimelineEvent> events) {
    int timeWidth = widest(events, VerifyWords::time);
    int laneWidth = widest(events, VerifyWords::lane);
    String label = "timeline";
    for (TimelineEvent event : events) {
      String time = VerifyWords.time(event);
      label(label).add(" ".repeat(timeWidth - time.length()) + time + "  ");
      page.add(Words.pad(VerifyWords.lane(event), laneWidth + 2))
          .add(ink(event.kind()), event.text());
      endAt(event.position());
      label = "";
    }
  }

  private void blocker(Blocker blocker, List<String> scenarios) {
    page.add(Ink.MAGENTA, "inconclusive").add(Ink.BOLD, ": " + blocker.problem()).endLine();
    boolean all = scenarios.size() > 1 && scenarios.size() == result.scenarios().size();
    row("stops", all ? "every scenario" : Words.list(scenarios, "and"));
    source("at", blocker.position());
    row("help", blocker.advice());
    page.endLine();
  }

  private void symptoms() {
    List<Symptom> symptoms = VerifyWords.symptoms(result);
    if (!symptoms.isEmpty()) {
      page.add(Ink.BOLD, "Also seen").endLine();
      for (Symptom symptom : symptoms) {
        page.add("  - " + symptom.text());
        endAt(symptom.position());
      }
      page.endLine();
    }
  }

  private void saves() {
    for (PlaceReport place : result.places()) {
      page.add(Ink.BOLD, "Player saves" + (result.namesPlaces() ? " of " + place.name() : ""));
      page.endLine();
      for (ObservedSave save : place.saves()) {
        page.add("  - " + VerifyWords.save(save.store(), save.key()));
        page.add(": " + VerifyWords.coverage(save)).endLine();
      }
      if (place.saves().isEmpty()) {
        page.add("  - none was read or written").endLine();
      }
      page.endLine();
    }
  }

  private void verdicts() {
    int nameWidth = widest(result.scenarios(), scenario -> scenario.scenario().id());
    int verdictWidth = widest(result.scenarios(), scenario -> scenario.verdict().id());
    for (ScenarioReport scenario : result.scenarios()) {
      page.add("  " + Words.pad(scenario.scenario().id(), nameWidth + 2));
      page.add(ink(scenario.verdict()), Words.pad(scenario.verdict().id(), verdictWidth + 2));
      page.add(scenario.summary()).endLine();
    }
    page.endLine();
  }

  private void source(String label, @Nullable SourcePosition position) {
    if (position != null) {
      row(label, VerifyWords.place(position, page.style));
      label("").add(Ink.CYAN, "| ").add(VerifyWords.code(position)).endLine();
    }
  }

  private void endAt(@Nullable SourcePosition position) {
    if (position != null) {
      page.add(Ink.CYAN, "  (" + VerifyWords.place(position, page.style) + ")");
    }
    page.endLine();
  }

  private void row(String label, @Nullable String text) {
    if (text != null) {
      label(label).add(text).endLine();
    }
  }

  private Page label(String label) {
    return page.add(Ink.CYAN, Words.pad("  " + label, LABEL_WIDTH));
  }

  private static <T> int widest(List<T> items, Function<T, String> text) {
    return items.stream().map(text).mapToInt(String::length).max().orElse(0);
  }

  private static Ink ink(Verdict verdict) {
    return switch (verdict) {
      case LOSS -> Ink.RED;
      case HELD -> Ink.GREEN;
      case INCONCLUSIVE -> Ink.MAGENTA;
      case NOT_APPLICABLE -> Ink.PLAIN;
    };
  }

  private static Ink ink(TimelineEvent.Kind kind) {
    return switch (kind) {
      case LOSS -> Ink.RED;
      case FAULT, ERROR -> Ink.YELLOW;
      case SERVER, PLAYER, PROGRESS, READ, WRITE, RECEIPT -> Ink.PLAIN;
    };
  }
}
