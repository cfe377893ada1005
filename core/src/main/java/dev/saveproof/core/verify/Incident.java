package dev.saveproof.core.verify;

import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.SourcePosition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A loss in one place, with what a check says of it.
 *
 * @param assumption for a risk, the guess about Roblox that the loss needs
 * @param position the line that best stands for the loss, even when nothing tried to write
 * @param causes the findings that have the same cause
 */
public record Incident(
    String place,
    Loss loss,
    @Nullable String assumption,
    SourcePosition position,
    List<Diagnostic> causes) {
  /** What to do about it. */
  public String help() {
    return causes.isEmpty() ? Remedies.usualFor(loss) : causes.get(0).finding().help();
  }
}
