package dev.saveproof.core.report;

import static dev.saveproof.core.report.Lists.each;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.audit.AuditResult;
import dev.saveproof.core.audit.Erasure;
import dev.saveproof.core.audit.Evidence;
import dev.saveproof.core.audit.ItemReport;
import dev.saveproof.core.audit.PlaceTraffic;
import dev.saveproof.core.audit.StoredKey;
import dev.saveproof.core.verify.PlaceReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** An audit's report as one page. */
record AuditHtml(AuditResult result, ReportStyle style) {
  String render() {
    String game = Words.list(each(result.simulation().places(), PlaceReport::name), "and");
    List<Html> parts = new ArrayList<>();
    parts.add(Html.of("p class=lead", AuditText.summary(result)));
    parts.add(Html.of("nav aria-label=Checklist", each(result.checklist(), AuditHtml::tile)));
    parts.add(Html.of("h2", "Launch checklist"));
    parts.add(
        Html.of(
            "p class=quiet",
            Html.prose(
                "`check` read the scripts, and `verify` ran them on simulated servers under faults.")));
    parts.addAll(each(result.checklist(), this::item));
    parts.add(Html.of("h2", "What code cannot show"));
    parts.add(Html.of("ul class=todo", each(AuditResult.BEYOND_CODE, line -> Html.of("li", line))));
    if (!result.others().isEmpty()) {
      parts.add(Html.of("h2", "Other findings"));
      parts.add(Html.of("article", evidence(result.others(), AuditWords::weightApart)));
    }
    parts.add(Html.of("h2", "Stores and keys"));
    AuditWords.byStore(result).forEach((store, keys) -> parts.add(store(store, keys)));
    if (result.keys().isEmpty()) {
      parts.add(Html.of("p", AuditWords.NO_STORE));
    }
    result.traffic().forEach(traffic -> parts.add(traffic(traffic)));
    parts.addAll(erasure());
    if (!result.simulation().unread().isEmpty()) {
      parts.add(Html.of("h2", "Not read"));
      parts.add(
          Html.of(
              "ul",
              each(
                  result.simulation().unread(),
                  u -> Html.of("li", style.show(u.path()), ": ", Html.prose(u.reason())))));
    }
    return HtmlPage.of("audit", game, parts, "audit.css");
  }

  private static Html tile(ItemReport item) {
    String name = Words.of(item.item());
    return Html.of(
        "a href=#" + name + " class=" + Words.of(item.status()),
        Html.of("b", item.item().number() + ". " + item.item().label()),
        Html.of("span", AuditWords.status(item.status())));
  }

  private Html item(ItemReport item) {
    String status = Words.of(item.status());
    return Html.of(
        "article id=" + Words.of(item.item()) + " class=\"item " + status + "\"",
        Html.of(
            "h3",
            Html.of("span", item.item().number() + ". ", Html.prose(item.item().title())),
            Html.of("span class=badge", AuditWords.status(item.status()))),
        evidence(item.evidence(), piece -> Words.of(piece.weight())));
  }

  private Html evidence(List<Evidence> evidence, Function<Evidence, String> weight) {
    return Html.of(
        "ul class=evidence",
        each(
            evidence,
            piece ->
                Html.of(
                    "li class=" + Words.of(piece.weight()),
                    Html.of("b", weight.apply(piece)),
                    Html.of(
                        "div",
                        Html.of("p", Html.prose(Words.sentence(piece.text()))),
                        piece.help().isEmpty()
                            ? ""
                            : Html.of("p class=quiet", "Help: ", Html.prose(piece.help())),
                        Html.of(
                            "small",
                            AuditWords.source(piece),
                            piece.places().isEmpty()
                                ? ""
                                : " at " + AuditWords.places(piece.places(), style))))));
  }

  /** Data flows from left to right: from the writers, through the key, to the readers. */
  private Html store(StoredKey.Store store, List<StoredKey> keys) {
    return Html.of(
        "article class=store",
        Html.of(
            "h3",
            Html.of("code", AuditWords.name(store)),
            " ",
            Html.of("span class=quiet", AuditWords.kind(store))),
        each(
            keys,
            key ->
                Html.of(
                    "div class=flow",
                    accesses("writers", "Written by", key.writes()),
                    Html.of(
                        "div class=key",
                        Html.of("code", AuditWords.key(key)),
                        key.isPlayerSave() ? Html.of("span class=badge", "player save") : ""),
                    accesses("readers", "Read by", key.reads()))));
  }

  private Html accesses(String side, String title, List<StoredKey.Access> accesses) {
    if (accesses.isEmpty()) {
      return Html.of("div");
    }
    return Html.of(
        "div class=" + side,
        Html.of("h4", title),
        Html.of(
            "ul",
            each(
                accesses,
                access ->
                    Html.of(
                        "li",
                        Html.of("b", access.how()),
                        " " + Words.list(access.moments(), "and"),
                        at(List.of(access.place()))))));
  }

  private Html traffic(PlaceTraffic traffic) {
    List<Html> notes =
        new ArrayList<>(
            each(
                traffic.timers(),
                timer -> Html.of("li", timer.text(), " ", at(List.of(timer.place())))));
    traffic
        .uncounted()
        .forEach(
            (reason, places) ->
                notes.add(Html.of("li", "Not counted: " + reason, " ", at(places))));
    return Html.of(
        "section",
        Html.of(
            "h2",
            "Requests against the budget",
            result.traffic().size() > 1 ? ", in " + traffic.place() : ""),
        Html.of(
            "p class=quiet",
            traffic.timers().isEmpty()
                ? AuditWords.NO_TIMER
                : "What the timers of one server ask for in a minute, by the number of its players."),
        Html.of(
            "div class=charts",
            each(traffic.budgets(), budget -> new BudgetChart(traffic, budget).draw())),
        Html.of("ul", notes),
        traffic.outgrowsSharedWrites() ? Html.of("p", AuditWords.SHARED_WRITES) : "",
        traffic.setsOwnLimits() ? Html.of("p", AuditWords.OWN_LIMITS) : "");
  }

  private List<Html> erasure() {
    List<Html> rows = new ArrayList<>();
    for (StoredKey key : result.keys()) {
      Erasure erasure = Erasure.of(key);
      if (erasure != null) {
        String verdict = Words.of(erasure.verdict());
        rows.add(
            Html.of(
                "li class=" + verdict,
                Html.of("b", verdict),
                Html.of(
                    "div",
                    Html.of(
                        "p",
                        Html.of("code", AuditWords.key(key)),
                        " in ",
                        Html.of("code", AuditWords.name(key.store()))),
                    Html.of(
                        "p class=quiet",
                        Html.prose(Words.sentence(AuditWords.erasure(erasure)))))));
      }
    }
    if (rows.isEmpty()) {
      return List.of();
    }
    Html config =
        Html.of(
            "details",
            Html.of("summary", "The templates for the Configs API"),
            Html.of("pre class=command", Html.lines(AuditJson.templates(result).render())));
    return List.of(
        Html.of("h2", "Right to be forgotten"),
        Html.of(
            "p class=quiet",
            AuditWords.HOW_TO_ERASE,
            " ",
            Objects.toString(AuditWords.tooManyTemplates(result), "")),
        Html.of(
            "article",
            Html.of("ul class=evidence", rows),
            result.templates().isEmpty() ? "" : config));
  }

  private Html at(List<Span> places) {
    return Html.of("small", Html.paths(AuditWords.places(places, style)));
  }
}
