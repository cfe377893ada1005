package dev.saveproof.core.report;

import static dev.saveproof.core.report.Lists.each;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.traffic.Budget;
import dev.saveproof.core.audit.AuditResult;
import dev.saveproof.core.audit.Erasure;
import dev.saveproof.core.audit.Evidence;
import dev.saveproof.core.audit.ItemReport;
import dev.saveproof.core.audit.PlaceTraffic;
import dev.saveproof.core.audit.StoredKey;
import dev.saveproof.core.verify.PlaceReport;
import java.util.List;

/** An audit's report for a program. */
record AuditJson(AuditResult result, ReportStyle style) {
  /** Goes up when a field is removed or changes its meaning. */
  private static final int FORMAT_VERSION = 1;

  String render() {
    return Json.of("formatVersion", FORMAT_VERSION)
        .with("exitStatus", result.status().code())
        .with("seed", result.simulation().request().options().seed())
        .with("places", each(result.simulation().places(), PlaceReport::name))
        .with("checklist", each(result.checklist(), this::item))
        .with("beyondCode", AuditResult.BEYOND_CODE)
        .with("others", each(result.others(), this::evidence))
        .with("keys", each(result.keys(), this::key))
        .with("traffic", each(result.traffic(), this::traffic))
        .with("rightToBeForgotten", templates(result))
        .with("unread", JsonParts.unread(result.simulation().unread(), style))
        .render();
  }

  /** The value that Roblox's Configs API takes as {@code entries}. */
  static Json templates(AuditResult result) {
    return Json.of("user_data_templates", each(result.templates(), AuditJson::template));
  }

  private static Json template(Erasure.Template template) {
    Json fields = Json.of("data_store_type", template.isOrdered() ? "ORDERED" : "STANDARD");
    if (template.key() == null) {
      return Json.of("data_store_template", fields.with("data_store_pattern", template.store()));
    }
    return Json.of(
        "key_template",
        fields
            .with("data_store_name", template.store())
            .with("key_pattern", template.key())
            .with("scope_pattern", template.scope()));
  }

  private Json item(ItemReport item) {
    return Json.of("number", item.item().number())
        .with("name", Words.of(item.item()))
        .with("title", item.item().title())
        .with("status", Words.of(item.status()))
        .with("evidence", each(item.evidence(), this::evidence));
  }

  private Json evidence(Evidence evidence) {
    return Json.of("weight", Words.of(evidence.weight()))
        .with("engine", Words.of(evidence.engine()))
        .with("topic", evidence.topic().isEmpty() ? null : evidence.topic())
        .with("text", evidence.text())
        .with("help", evidence.help().isEmpty() ? null : evidence.help())
        .with("places", each(evidence.places(), this::place));
  }

  private Json key(StoredKey key) {
    Erasure erasure = Erasure.of(key);
    return Json.of("store", key.store().name().display())
        .with("scope", key.store().scope().display())
        .with("kind", Words.of(key.store().kind()))
        .with("key", key.key() == null ? null : key.key().display())
        .with("playerSave", key.isPlayerSave())
        .with("reads", each(key.reads(), this::access))
        .with("writes", each(key.writes(), this::access))
        .with("rightToBeForgotten", erasure == null ? null : erasure(erasure));
  }

  private static Json erasure(Erasure erasure) {
    return Json.of("verdict", Words.of(erasure.verdict()))
        .with("reason", erasure.reason().isEmpty() ? null : erasure.reason())
        .with("template", erasure.template() == null ? null : template(erasure.template()));
  }

  private Json access(StoredKey.Access access) {
    return place(access.place()).with("how", access.how()).with("when", access.moments());
  }

  private Json traffic(PlaceTraffic traffic) {
    return Json.of("place", traffic.place())
        .with("budgets", each(traffic.budgets(), budget -> budget(traffic, budget)))
        .with(
            "timers",
            each(traffic.timers(), timer -> place(timer.place()).with("text", timer.text())))
        .with(
            "notCounted",
            each(
                List.copyOf(traffic.uncounted().entrySet()),
                entry ->
                    Json.of("reason", entry.getKey())
                        .with("places", each(entry.getValue(), this::place))))
        .with("outgrowsSharedWrites", traffic.outgrowsSharedWrites())
        .with("setsOwnLimits", traffic.setsOwnLimits());
  }

  private static Json budget(PlaceTraffic traffic, Budget budget) {
    return Json.of("name", Words.of(budget))
        .with(
            "perMinute",
            each(
                PlaceTraffic.PLAYER_COUNTS,
                players ->
                    Json.of("players", players)
                        .with("requests", AuditWords.rate(traffic.perMinute(budget, players)))
                        .with("budget", budget.perMinute(players))));
  }

  private Json place(Span span) {
    return JsonParts.line(new Json(), span.file(), span.line(), style);
  }
}
