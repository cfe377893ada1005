package dev.saveproof.core.report;

import static dev.saveproof.core.report.Lists.each;

import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.verify.Incident;
import dev.saveproof.core.verify.PlaceReport;
import dev.saveproof.core.verify.ScenarioReport;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.ObservedSave;
import dev.saveproof.runtime.verify.SourcePosition;
import dev.saveproof.runtime.verify.TimelineEvent;
import dev.saveproof.runtime.verify.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A verification's report as one page, which runs no script and fetches nothing. */
record VerifyHtml(VerifyResult result, ReportStyle style) {
  String render() {
    String game = Words.list(result.places().stream().map(PlaceReport::name).toList(), "and");
    List<Html> parts = new ArrayList<>();
    parts.add(Html.of("p class=lead", VerifyText.summary(result)));
    parts.add(Html.of("table class=verdicts", each(result.scenarios(), this::verdict)));
    for (ScenarioReport scenario : result.scenarios()) {
      if (hasIncidents(scenario)) {
        parts.add(incidents(scenario));
      }
    }
    if (result.count(Verdict.INCONCLUSIVE) > 0) {
      parts.add(Html.of("h2", "Not decided"));
      VerifyWords.blockers(result).forEach((blocker, ids) -> parts.add(blocker(blocker, ids)));
    }
    parts.addAll(
        list(
            "Also seen",
            each(VerifyWords.symptoms(result), s -> Html.of("li", s.text(), at(s.position())))));
    for (PlaceReport place : result.places()) {
      String title = "Player saves" + (result.namesPlaces() ? " of " + place.name() : "");
      parts.addAll(list(title, each(place.saves(), VerifyHtml::save)));
    }
    parts.addAll(
        list(
            "Not read",
            each(result.unread(), u -> Html.of("li", style.show(u.path()), ": ", u.reason()))));
    return HtmlPage.of("verify", game, parts);
  }

  private Html verdict(ScenarioReport scenario) {
    String id = scenario.scenario().id();
    String verdict = scenario.verdict().id();
    return Html.of(
        "tr",
        Html.of("th scope=row", hasIncidents(scenario) ? Html.of("a href=#" + id, id) : id),
        Html.of("td", badge(verdict)),
        Html.of("td", scenario.summary()));
  }

  private Html incidents(ScenarioReport scenario) {
    return Html.of(
        "section id=" + scenario.scenario().id(),
        Html.of("h2", scenario.scenario().id()),
        Html.of("p class=quiet", scenario.scenario().description()),
        each(scenario.losses(), this::incident),
        each(scenario.risks(), this::incident));
  }

  private Html incident(Incident incident) {
    Loss loss = incident.loss();
    List<Html> facts = new ArrayList<>();
    fact(facts, "Only if", incident.assumption());
    fact(facts, "Place", result.namesPlaces() ? incident.place() : null);
    fact(facts, "Save", VerifyWords.save(loss.store(), loss.key()));
    fact(
        facts,
        "Field",
        List.of(
            VerifyWords.field(loss.field()) + ": ",
            Html.of("code class=before", loss.before()),
            " → ",
            Html.of("code class=after", loss.after())));
    fact(
        facts,
        "Also",
        loss.otherFields().isEmpty() ? null : VerifyWords.fields(loss.otherFields()));
    fact(facts, "Write", source(loss.writtenAt()));
    for (Diagnostic cause : incident.causes()) {
      Html rule = Html.of("code", cause.rule().id());
      String where = " at " + Region.place(cause.span(), style) + ": " + cause.message();
      fact(facts, "Cause", List.of(rule, where));
    }
    fact(facts, "Help", incident.help());
    fact(facts, "Replay", Html.of("pre class=command", ReplayCommand.of(incident, result, style)));
    return Html.of(
        "article",
        Html.of("h3", badge(incident.assumption() == null ? "loss" : "risk"), " ", loss.summary()),
        loss.timeline().isEmpty() ? "" : timeline(loss.timeline()),
        Html.of("dl", facts));
  }

  /** Time runs down the page, with a lane for each server and the data store's last. */
  private Html timeline(List<TimelineEvent> events) {
    List<String> lanes =
        events.stream()
            .sorted(
                Comparator.comparing(
                    TimelineEvent::server, Comparator.nullsLast(Comparator.naturalOrder())))
            .map(VerifyWords::lane)
            .distinct()
            .toList();
    List<Html> rows = new ArrayList<>();
    for (TimelineEvent event : events) {
      Html card =
          Html.of("div class=" + Words.of(event.kind()), event.text(), at(event.position()));
      String own = VerifyWords.lane(event);
      rows.add(
          Html.of(
              "tr",
              Html.of("th scope=row", VerifyWords.time(event)),
              each(lanes, lane -> Html.of("td", lane.equals(own) ? card : ""))));
    }
    Html head =
        Html.of("tr", Html.of("th", "time"), each(lanes, lane -> Html.of("th scope=col", lane)));
    return Html.of(
        "div class=scroll",
        Html.of("table class=timeline", Html.of("thead", head), Html.of("tbody", rows)));
  }

  private Html blocker(Blocker blocker, List<String> scenarios) {
    List<Html> facts = new ArrayList<>();
    fact(facts, "Stops", Words.list(scenarios, "and"));
    fact(facts, "At", source(blocker.position()));
    fact(facts, "Help", blocker.advice());
    return Html.of(
        "article",
        Html.of("h3", badge("inconclusive"), " ", blocker.problem()),
        Html.of("dl", facts));
  }

  private static Html save(ObservedSave save) {
    return Html.of(
        "li", VerifyWords.save(save.store(), save.key()), ": ", VerifyWords.coverage(save));
  }

  private @Nullable List<Object> source(@Nullable SourcePosition position) {
    return position == null
        ? null
        : List.of(VerifyWords.place(position, style), Html.of("pre", VerifyWords.code(position)));
  }

  private Object at(@Nullable SourcePosition position) {
    return position == null ? "" : Html.of("small", VerifyWords.place(position, style));
  }

  private static void fact(List<Html> facts, String name, @Nullable Object value) {
    if (value != null) {
      facts.add(Html.of("dt", name));
      facts.add(Html.of("dd", value));
    }
  }

  private static Html badge(String word) {
    return Html.of("span class=\"badge " + word + "\"", word);
  }

  private static List<Html> list(String title, List<Html> items) {
    return items.isEmpty() ? List.of() : List.of(Html.of("h2", title), Html.of("ul", items));
  }

  private static boolean hasIncidents(ScenarioReport scenario) {
    return !scenario.losses().isEmpty() || !scenario.risks().isEmpty();
  }
}
