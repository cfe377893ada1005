package dev.saveproof.core.audit;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.audit.Evidence.Engine;
import dev.saveproof.core.audit.Evidence.Weight;
import dev.saveproof.core.verify.Incident;
import dev.saveproof.core.verify.ScenarioReport;
import dev.saveproof.core.verify.VerifyResult;
import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.verify.SourcePosition;
import dev.saveproof.runtime.verify.Symptom;
import dev.saveproof.runtime.verify.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the simulated servers showed. It is gathered last, when it is known which items apply. */
final class SimulationEvidence {
  private SimulationEvidence() {}

  static void gather(VerifyResult result, Dossier dossier) {
    for (ScenarioReport scenario : result.scenarios()) {
      Item item = Item.ofScenario(scenario.scenario());
      String id = scenario.scenario().id();
      // A mix of faults adds nothing while the faults lose data one by one.
      boolean isEcho = scenario.scenario() == Scenario.RANDOM && result.count(Verdict.LOSS) > 1;
      for (Incident loss : isEcho ? List.<Incident>of() : scenario.losses()) {
        String replay = "`saveproof verify --scenario " + id + "` shows its timeline";
        String help = item == null ? replay : loss.causes().isEmpty() ? loss.help() : "";
        Item blamed = isTheLocksDoing(loss) ? Item.LOCKS : item;
        dossier.add(blamed, seen(Weight.AGAINST, id, story(scenario, loss), help, loss.position()));
      }
      if (item == null) {
        continue;
      }
      if (scenario.verdict() == Verdict.HELD) {
        dossier.add(item, seen(Weight.FOR, id, scenario.summary(), "", null));
      }
      if (scenario.verdict() == Verdict.NOT_APPLICABLE
          && anySaved(result)
          && dossier.applies(item)) {
        untried(item, scenario, dossier);
      }
      for (Incident risk : scenario.risks()) {
        String text = story(scenario, risk) + " This happens only if " + risk.assumption() + ".";
        dossier.add(item, seen(Weight.NOTE, id, text, "", risk.position()));
      }
    }
    symptoms(result, dossier);
    for (Item item : Item.values()) {
      if (dossier.applies(item)) {
        gaps(item, result, dossier);
      }
    }
  }

  /**
   * Whichever fault shows it: a player can never load again, or only the lock explains the loss.
   */
  private static boolean isTheLocksDoing(Incident loss) {
    return loss.loss().kind() == Loss.Kind.LOCKED_OUT
        || (!loss.causes().isEmpty()
            && loss.causes().stream()
                .allMatch(cause -> Item.ofRule(cause.rule().id()) == Item.LOCKS));
  }

  /** The scenario found nothing to disturb, although the analyzer says that its item applies. */
  private static void untried(Item item, ScenarioReport scenario, Dossier dossier) {
    String id = scenario.scenario().id();
    if (dossier.has(item, Weight.AGAINST)) {
      return;
    }
    if (item == Item.SCHEMA && !dossier.has(item, Weight.FOR)) {
      String help =
          "store a version with the data, migrate older saves on load, and refuse newer ones";
      dossier.add(item, seen(Weight.AGAINST, id, scenario.summary(), help, null));
    } else if (dossier.has(item, Weight.FOR)) {
      dossier.add(item, seen(Weight.DOUBT, id, "Not simulated. " + scenario.summary(), "", null));
    }
  }

  private static boolean anySaved(VerifyResult result) {
    return result.count(Verdict.HELD) + result.count(Verdict.LOSS) > 0;
  }

  private static String story(ScenarioReport scenario, Incident incident) {
    boolean isMix = scenario.scenario() == Scenario.RANDOM;
    return (isMix ? "Several faults come together." : scenario.scenario().description())
        + " Then: "
        + incident.loss().summary();
  }

  private static void symptoms(VerifyResult result, Dossier dossier) {
    boolean anyYield = false;
    for (ScenarioReport scenario : result.scenarios()) {
      for (Symptom symptom : scenario.symptoms()) {
        SourcePosition at = symptom.position();
        if (symptom.kind() == Symptom.Kind.YIELD_IN_TRANSFORM) {
          anyYield = true;
          dossier.add(Item.TRANSFORMS, seen(Weight.AGAINST, "", "A transform yielded.", "", at));
        } else if (symptom.kind() == Symptom.Kind.UNCAUGHT_REQUEST_ERROR
            && at != null
            && at.file().ownership() == SourceFile.Ownership.OWN) {
          String text = "A failed request ended its thread.";
          dossier.add(Item.REQUESTS, seen(Weight.AGAINST, "", text, "", at));
        }
      }
    }
    // Purity has no scenario of its own, so any run that saved speaks for it.
    Blocker blocker = result.scenarios().isEmpty() ? null : result.scenarios().get(0).blocker();
    boolean anySaved = anySaved(result);
    if (anySaved && !anyYield && dossier.applies(Item.TRANSFORMS)) {
      dossier.add(
          Item.TRANSFORMS, seen(Weight.NOTE, "", "No transform yielded in any run.", "", null));
    } else if (!anySaved && blocker != null && dossier.applies(Item.TRANSFORMS)) {
      dossier.add(Item.TRANSFORMS, notSimulated("", blocker));
    }
  }

  /** One blocker usually stops all of an item's scenarios, and is worth saying once. */
  private static void gaps(Item item, VerifyResult result, Dossier dossier) {
    List<ScenarioReport> blocked =
        result.scenarios().stream()
            .filter(
                report -> report.blocker() != null && Item.ofScenario(report.scenario()) == item)
            .toList();
    List<Blocker> told = new ArrayList<>();
    for (ScenarioReport report : blocked) {
      Blocker blocker = report.blocker();
      if (blocker != null && !told.contains(blocker)) {
        told.add(blocker);
        List<String> ids =
            blocked.stream()
                .filter(r -> blocker.equals(r.blocker()))
                .map(r -> r.scenario().id())
                .toList();
        dossier.add(item, notSimulated(String.join(", ", ids), blocker));
      }
    }
  }

  private static Evidence notSimulated(String topic, Blocker blocker) {
    String text = "Not simulated. " + blocker.problem();
    return seen(Weight.DOUBT, topic, text, blocker.advice(), blocker.position());
  }

  private static Evidence seen(
      Weight weight, String topic, String text, String help, @Nullable SourcePosition at) {
    return new Evidence(
        weight, Engine.VERIFY, topic, text, help, at == null ? List.of() : List.of(span(at)));
  }

  static Span span(SourcePosition position) {
    int start = position.file().startOfLine(position.line());
    return new Span(position.file(), start, start);
  }
}
