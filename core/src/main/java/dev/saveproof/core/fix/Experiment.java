package dev.saveproof.core.fix;

import dev.saveproof.analyzer.finding.Span;
import dev.saveproof.core.check.Diagnostic;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A way to show a finding's fault in the original game, and to look for it again once patched. */
interface Experiment {
  /** Null if the fault does not show this way. */
  @Nullable Repetition showIn(Examination original, Diagnostic finding);

  /** The same runs once more. */
  interface Repetition {
    /** Takes the way from the original's spans to the patched game's. */
    Judgement judge(Examination patched, UnaryOperator<Span> carry);
  }
}
