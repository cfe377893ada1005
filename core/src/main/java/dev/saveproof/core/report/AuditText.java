package dev.saveproof.core.report;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.analyzer.traffic.Budget;
import dev.saveproof.core.audit.AuditResult;
import dev.saveproof.core.audit.Erasure;
import dev.saveproof.core.audit.Evidence;
import dev.saveproof.core.audit.Evidence.Weight;
import dev.saveproof.core.audit.ItemReport;
import dev.saveproof.core.audit.ItemReport.Status;
import dev.saveproof.core.audit.PlaceTraffic;
import dev.saveproof.core.audit.StoredKey;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.rules.RuleCatalogue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** An audit's report for a terminal. */
public final class AuditText {
  private static final int STATUS_WIDTH = 8;
  private static final int BUDGET_WIDTH = 22;
  private static final int CELL_WIDTH = 13;

  private final AuditResult result;
  private final Page page;
  private final Set<String> helpGiven = new HashSet<>();

  AuditText(AuditResult result, ReportStyle style) {
    this.result = result;
    this.page = new Page(style);
  }

  /** One line, which never sounds clean when something was left open or unread. */
  public static String summary(AuditResult result) {
    List<String> counts = new ArrayList<>();
    for (Status status : Status.values()) {
      if (result.count(status) > 0) {
        counts.add(result.count(status) + " " + AuditWords.status(status));
      }
    }
    List<String> besides = new ArrayList<>();
    Words.addCount(besides, result.countOthers(Weight.AGAINST), "other fault", "");
    Words.addCount(besides, result.countOthers(Weight.DOUBT), "other rule", " undecided");
    Words.addCount(besides, result.simulation().unread().size(), "path", " not read");
    return Words.count(result.checklist().size(), "item")
        + (": " + Words.list(counts, "and"))
        + (besides.isEmpty() ? "." : ", with " + Words.list(besides, "and") + ".");
  }

  String render() {
    heading("Launch checklist");
    for (ItemReport item : result.checklist()) {
      page.add(item.item().number() + ". ")
          .add(ink(item.status()), AuditWords.status(item.status()));
      page.add(Ink.BOLD, ": " + item.item().title()).endLine();
      item.evidence().forEach(piece -> evidence(piece, Words.of(piece.weight())));
      page.endLine();
    }
    heading("What code cannot show");
    AuditResult.BEYOND_CODE.forEach(line -> page.add("  - " + line).endLine());
    page.endLine();
    if (!result.others().isEmpty()) {
      heading("Other findings");
      result.others().forEach(piece -> evidence(piece, AuditWords.weightApart(piece)));
      page.endLine();
    }
    stores();
    result.traffic().forEach(this::traffic);
    erasure();
    if (!result.simulation().unread().isEmpty()) {
      UnreadText.draw(page, result.simulation().unread()).endLine();
    }
    statuses();
    page.endLine().add(Ink.BOLD, summary(result)).endLine();
    nextStep();
    return page.toString();
  }

  /** A line for each item, without its evidence. */
  public static String checklist(AuditResult result, ReportStyle style) {
    return new AuditText(result, style).statuses().toString();
  }

  private Page statuses() {
    for (ItemReport item : result.checklist()) {
      String status = item.status() == Status.NOT_APPLICABLE ? "n/a" : Words.of(item.status());
      page.add("  " + item.item().number() + "  ")
          .add(ink(item.status()), Words.pad(status, STATUS_WIDTH));
      page.add(" " + item.item().title()).endLine();
    }
    return page;
  }

  private void evidence(Evidence evidence, String weight) {
    page.add("   ").add(ink(evidence.weight()), Words.pad(weight, STATUS_WIDTH));
    page.add(Ink.CYAN, "[" + AuditWords.source(evidence) + "] ").add(evidence.text()).endLine();
    String indent = " ".repeat(3 + STATUS_WIDTH);
    if (!evidence.places().isEmpty()) {
      page.add(indent + "at " + AuditWords.places(evidence.places(), page.style)).endLine();
    }
    if (!evidence.help().isEmpty() && helpGiven.add(evidence.help())) {
      page.add(indent).add(Ink.BOLD, "help: ").add(evidence.help()).endLine();
    }
  }

  private void stores() {
    heading("Stores and keys");
    AuditWords.byStore(result)
        .forEach(
            (store, keys) -> {
              page.add("  ")
                  .add(Ink.BOLD, AuditWords.name(store))
                  .add(" (" + AuditWords.kind(store) + ")")
                  .endLine();
              for (StoredKey key : keys) {
                page.add(
                        "    " + AuditWords.key(key) + (key.isPlayerSave() ? " (player save)" : ""))
                    .endLine();
                key.reads().forEach(access -> access("read ", access));
                key.writes().forEach(access -> access("write", access));
              }
            });
    if (result.keys().isEmpty()) {
      page.add("  " + AuditWords.NO_STORE).endLine();
    }
    page.endLine();
  }

  private void access(String verb, StoredKey.Access access) {
    page.add("      ")
        .add(Ink.CYAN, verb)
        .add(" " + access.how() + " " + Words.list(access.moments(), "and"));
    page.add(Ink.CYAN, "  (" + AuditWords.place(access.place(), page.style) + ")").endLine();
  }

  private void traffic(PlaceTraffic traffic) {
    heading(
        "Timers' requests a minute / one server's budget"
            + (result.traffic().size() > 1 ? ", in " + traffic.place() : ""));
    page.add(Words.pad("  players", BUDGET_WIDTH));
    PlaceTraffic.PLAYER_COUNTS.forEach(players -> cell(Ink.PLAIN, players.toString()));
    page.endLine();
    for (Budget budget : traffic.budgets()) {
      page.add(Words.pad("  " + budget.label(), BUDGET_WIDTH));
      for (int players : PlaceTraffic.PLAYER_COUNTS) {
        String used =
            AuditWords.rate(traffic.perMinute(budget, players)) + "/" + budget.perMinute(players);
        cell(traffic.exceeds(budget, players) ? Ink.RED : Ink.PLAIN, used);
      }
      String excess = AuditWords.excess(traffic, budget);
      page.add(Ink.RED, excess == null ? "" : "  " + excess).endLine();
    }
    if (traffic.timers().isEmpty()) {
      page.add("  " + AuditWords.NO_TIMER).endLine();
    }
    for (PlaceTraffic.Timer timer : traffic.timers()) {
      page.add("  - " + timer.text())
          .add(Ink.CYAN, "  (" + AuditWords.place(timer.place(), page.style) + ")")
          .endLine();
    }
    traffic
        .uncounted()
        .forEach(
            (reason, places) ->
                page.add("  - not counted: " + reason)
                    .add(Ink.CYAN, "  (" + AuditWords.places(places, page.style) + ")")
                    .endLine());
    if (traffic.outgrowsSharedWrites()) {
      page.add(Ink.RED, "  " + AuditWords.SHARED_WRITES).endLine();
    }
    if (traffic.setsOwnLimits()) {
      page.add("  " + AuditWords.OWN_LIMITS).endLine();
    }
    page.endLine();
  }

  private void cell(Ink ink, String text) {
    page.add(" ".repeat(Math.max(1, CELL_WIDTH - text.length()))).add(ink, text);
  }

  private void erasure() {
    List<StoredKey> keys = result.keys().stream().filter(key -> Erasure.of(key) != null).toList();
    if (keys.isEmpty()) {
      return;
    }
    heading("Right to be forgotten");
    for (StoredKey key : keys) {
      Erasure erasure = Objects.requireNonNull(Erasure.of(key));
      Ink ink =
          erasure.template() != null
              ? Ink.GREEN
              : erasure.verdict() == Erasure.Verdict.UNKNOWN ? Ink.MAGENTA : Ink.RED;
      page.add("  ").add(ink, Words.pad(Words.of(erasure.verdict()), 10));
      page.add(AuditWords.key(key) + " in " + AuditWords.name(key.store())).endLine();
      page.add(" ".repeat(12) + AuditWords.erasure(erasure)).endLine();
    }
    String tooMany = AuditWords.tooManyTemplates(result);
    page.add("  " + AuditWords.HOW_TO_ERASE + (tooMany == null ? "" : " " + tooMany))
        .endLine()
        .endLine();
  }

  private void nextStep() {
    Path game = result.simulation().request().path();
    if (hasFaultThatCheckReports()) {
      page.add(
          "Next: `"
              + ReplayCommand.forGame("check", game, page.style)
              + "` shows the trace of each finding. ");
    } else if (result.status() == ExitStatus.FOUND) {
      page.add("Next: mend what stands against each failed item. ");
    } else if (result.count(Status.UNKNOWN) > 0) {
      page.add("Next: settle each doubt above. ");
    }
    page.add("`--output audit.html` draws this as a page.").endLine();
  }

  private boolean hasFaultThatCheckReports() {
    return Stream.concat(
            result.checklist().stream().flatMap(item -> item.evidence().stream()),
            result.others().stream())
        .filter(piece -> piece.weight() == Weight.AGAINST)
        .flatMap(piece -> Stream.ofNullable(RuleCatalogue.find(piece.topic())))
        .anyMatch(rule -> rule.level() != Level.NOTE);
  }

  private void heading(String title) {
    page.add(Ink.BOLD, title).endLine();
  }

  private static Ink ink(Status status) {
    return switch (status) {
      case PASSED -> Ink.GREEN;
      case FAILED -> Ink.RED;
      case UNKNOWN -> Ink.MAGENTA;
      case NOT_APPLICABLE -> Ink.PLAIN;
    };
  }

  private static Ink ink(Weight weight) {
    return switch (weight) {
      case FOR -> Ink.GREEN;
      case AGAINST -> Ink.RED;
      case DOUBT -> Ink.MAGENTA;
      case NOTE -> Ink.PLAIN;
    };
  }
}
