package dev.saveproof.runtime.probe;

import dev.saveproof.runtime.stage.Knowledge;
import dev.saveproof.runtime.stage.Lever;

/**
 * What probing ends with.
 *
 * @param evidence from the visits, to explain whatever could not be found out
 * @param writesBack whether a calm visit stored a witness, which a verdict of held needs
 */
public record Findings(Knowledge knowledge, Evidence evidence, boolean writesBack) {
  /** Higher is better. */
  int quality() {
    if (!knowledge.levers().isEmpty()) {
      return knowledge.levers().stream().allMatch(Lever::needsAutosave) ? 4 : 5;
    } else if (!knowledge.witnesses().isEmpty()) {
      return writesBack ? 3 : 2;
    }
    return 0;
  }
}
