package dev.saveproof.core.report;

import static dev.saveproof.core.report.Lists.each;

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
import dev.saveproof.runtime.verify.VerifyOptions;
import org.jspecify.annotations.Nullable;

/** A verification's report for a program. */
record VerifyJson(VerifyResult result, ReportStyle style) {
  /** Goes up when a field is removed or changes its meaning. */
  private static final int FORMAT_VERSION = 1;

  String render() {
    VerifyOptions options = result.request().options();
    return Json.of("formatVersion", FORMAT_VERSION)
        .with("exitStatus", result.status().code())
        .with("seed", options.seed())
        .with("shard", options.shard().index() + "/" + options.shard().count())
        .with("scenarios", each(result.scenarios(), this::scenario))
        .with("places", each(result.places(), this::place))
        .with("unread", JsonParts.unread(result.unread(), style))
        .render();
  }

  private Json scenario(ScenarioReport scenario) {
    return Json.of("name", scenario.scenario().id())
        .with("verdict", scenario.verdict().id())
        .with("summary", scenario.summary())
        .with("runs", scenario.runs())
        .with("blocker", scenario.blocker() == null ? null : blocker(scenario.blocker()))
        .with("losses", each(scenario.losses(), this::incident))
        .with("risks", each(scenario.risks(), this::incident))
        .with("symptoms", each(scenario.symptoms(), this::symptom));
  }

  private Json blocker(Blocker blocker) {
    return Json.of("kind", blocker.kind().id())
        .with("problem", blocker.problem())
        .with("advice", blocker.advice())
        .with("at", position(blocker.position()));
  }

  private Json incident(Incident incident) {
    Loss loss = incident.loss();
    return Json.of("kind", Words.of(loss.kind()))
        .with("summary", loss.summary())
        .with("assumption", incident.assumption())
        .with("place", incident.place())
        .with("store", loss.store())
        .with("key", loss.key())
        .with("field", loss.field())
        .with("before", loss.before())
        .with("after", loss.after())
        .with("otherFields", loss.otherFields())
        .with("writtenAt", position(loss.writtenAt()))
        .with("timeline", each(loss.timeline(), this::event))
        .with("findings", each(incident.causes(), cause -> JsonParts.remark(cause, style)))
        .with("help", incident.help())
        .with("replay", ReplayCommand.of(incident, result, style));
  }

  private Json event(TimelineEvent event) {
    return Json.of("seconds", Math.round(event.seconds() * 1000) / 1000.0)
        .with("server", event.server())
        .with("kind", Words.of(event.kind()))
        .with("text", event.text())
        .with("at", position(event.position()));
  }

  private Json symptom(Symptom symptom) {
    return Json.of("kind", symptom.kind().id())
        .with("text", symptom.text())
        .with("amount", symptom.amount())
        .with("at", position(symptom.position()));
  }

  private Json place(PlaceReport place) {
    Json verdicts = new Json();
    place.scenarios().forEach(one -> verdicts.with(one.scenario().id(), one.verdict().id()));
    return Json.of("name", place.name())
        .with("verdicts", verdicts)
        .with("saves", each(place.saves(), VerifyJson::save));
  }

  private static Json save(ObservedSave save) {
    return Json.of("store", save.store())
        .with("key", save.key())
        .with("ordered", save.isOrdered())
        .with("witnesses", save.witnesses())
        .with("progressed", save.progressed())
        .with("unwitnessed", save.unwitnessed());
  }

  private @Nullable Json position(@Nullable SourcePosition position) {
    return position == null
        ? null
        : JsonParts.line(new Json(), position.file(), position.line(), style);
  }
}
