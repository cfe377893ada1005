package dev.saveproof.runtime.judge;

import dev.saveproof.runtime.engine.Variant;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.Symptom;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one run showed.
 *
 * @param doubt why the run may have hidden a loss, or shown a false one
 * @param needsFlipsOnly whether its flips lose progress even in a calm visit
 */
record Report(
    Run run,
    boolean wasTested,
    List<Loss> losses,
    boolean needsFlipsOnly,
    @Nullable Blocker doubt,
    List<Symptom> symptoms,
    Set<Variant> relevant) {
  /** Whether it has losses that count towards the verdict. */
  boolean loses() {
    return !losses.isEmpty() && !run.restsOnGuess() && !needsFlipsOnly;
  }
}
