package dev.saveproof.core.verify;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.game.Game;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.ScenarioResult;
import dev.saveproof.runtime.verify.SourcePosition;
import dev.saveproof.runtime.verify.Verdict;
import dev.saveproof.runtime.verify.Verification;
import dev.saveproof.runtime.verify.VerifyOptions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the two engines say of one place, side by side. */
record CrossCheck(
    Game game, Verification verification, List<KnownSave> knownSaves, List<Diagnostic> findings) {

  PlaceReport report() {
    Blocker untested =
        knownSaves.stream()
            .filter(save -> !save.isWitnessedIn(verification.saves()))
            .findFirst()
            .map(CrossCheck::untested)
            .orElse(null);
    return new PlaceReport(
        game.name(),
        !knownSaves.isEmpty() || !verification.saves().isEmpty(),
        verification.scenarios().stream().map(result -> report(result, untested)).toList(),
        verification.saves());
  }

  /** A scenario cannot vouch for a save that it never watched. */
  private ScenarioReport report(ScenarioResult result, @Nullable Blocker untested) {
    boolean reassuring =
        result.verdict() == Verdict.HELD || result.verdict() == Verdict.NOT_APPLICABLE;
    Blocker doubt = reassuring ? untested : null;
    return new ScenarioReport(
        result.scenario(),
        doubt == null ? result.verdict() : Verdict.INCONCLUSIVE,
        doubt == null ? result.summary() : doubt.problem(),
        result.losses().stream().map(loss -> incident(loss, null, result)).toList(),
        result.risks().stream()
            .map(risk -> incident(risk.loss(), risk.assumption(), result))
            .toList(),
        result.symptoms(),
        doubt == null ? result.blocker() : doubt,
        result.runs());
  }

  private static Blocker untested(KnownSave save) {
    Span load = save.requests().get(0);
    String where = save.store() == null ? "" : " in \"" + save.store() + "\"";
    return new Blocker(
        Blocker.Kind.NO_WITNESS,
        "The scripts keep a player save" + where + " that no simulated visit read and wrote back.",
        "Say how a player makes progress in " + VerifyOptions.PROGRESS_FILE + ".",
        new SourcePosition(load.file(), load.line()));
  }

  private Incident incident(Loss loss, @Nullable String assumption, ScenarioResult result) {
    List<Diagnostic> causes = Causes.of(loss, result, verification.saves(), findings);
    return new Incident(game.name(), loss, assumption, positionOf(loss), causes);
  }

  private SourcePosition positionOf(Loss loss) {
    Stream<SourcePosition> requests =
        verification.saves().stream()
            .filter(save -> save.store().equals(loss.store()))
            .flatMap(save -> Stream.concat(save.writes().stream(), save.reads().stream()));
    Stream<SourcePosition> events =
        loss.timeline().stream().flatMap(event -> Stream.ofNullable(event.position()));
    return Stream.concat(Stream.ofNullable(loss.writtenAt()), Stream.concat(requests, events))
        .findFirst()
        .orElseGet(() -> new SourcePosition(game.scripts().get(0).file(), 1));
  }
}
