package dev.saveproof.core.fix;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.analyzer.finding.Step;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.runtime.verify.Drill;
import dev.saveproof.runtime.verify.Observation;
import dev.saveproof.runtime.verify.Passage;
import java.util.EnumSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A drill that is aimed at the finding shows its symptom. */
record DrillExperiment(Drill.Kind kind, Drill.Route route) implements Experiment {
  @Override
  public @Nullable Repetition showIn(Examination original, Diagnostic finding) {
    Observation before = original.observe(drill(finding, UnaryOperator.identity()));
    return before.hasSymptom()
        ? (patched, carry) -> judge(before, patched.observe(drill(finding, carry)))
        : null;
  }

  private Drill drill(Diagnostic finding, UnaryOperator<Span> carry) {
    List<Passage> story =
        Stream.concat(finding.finding().trace().stream().map(Step::span), Stream.of(finding.span()))
            .map(carry)
            .map(DrillExperiment::passage)
            .distinct()
            .toList();
    // These findings stand at the very request, and their stories pass others.
    boolean isAtRequest =
        EnumSet.of(
                Drill.Kind.UNCAUGHT_FAILURE,
                Drill.Kind.REFUSED_REQUEST,
                Drill.Kind.WRITE_AFTER_FAILED_LOAD)
            .contains(kind);
    return new Drill(
        kind, route, isAtRequest ? List.of(passage(carry.apply(finding.span()))) : story, story);
  }

  private static Passage passage(Span span) {
    return new Passage(
        span.file(), span.line(), span.file().lineOf(Math.max(span.start(), span.end() - 1)));
  }

  private Judgement judge(Observation before, Observation after) {
    String shown = occasion() + before.text();
    if (!after.wasReached()) {
      return Judgement.unverified(shown + ", but the patched game did not get there");
    }
    if (after.hasSymptom()
        && kind == Drill.Kind.UNCAUGHT_FAILURE
        && route.compareTo(Drill.Route.CALLS) >= 0) {
      return Judgement.unverified(
          shown + ", and no run passed through the callers that the patch protects");
    }
    // A burst is a matter of degree. Anything else must be gone.
    if (after.severity() > (kind == Drill.Kind.BURST ? before.severity() - 1 : 0)) {
      return Judgement.rejected("in the patched game too, " + after.text());
    }
    return after.errors().stream()
        .filter(error -> !before.errors().contains(error))
        .findFirst()
        .map(
            error ->
                Judgement.rejected(
                    "the patched game catches the failure, and then a script fails: " + error))
        .orElse(Judgement.verified(shown, after.text()));
  }

  private String occasion() {
    return switch (route) {
      case VISIT, FIRST_VISIT, LONG_STAY, REMOTES, PURCHASES -> "";
      case MODULES -> "with its script run directly, ";
      case CALLS -> "with its function called directly, ";
      case FORCED -> "with the conditions on its way forced, ";
    };
  }
}
