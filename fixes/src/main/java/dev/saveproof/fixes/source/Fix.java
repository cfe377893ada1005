package dev.saveproof.fixes.source;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.story.Excerpts;
import dev.saveproof.fixes.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The repair of one rule's findings. */
public interface Fix {
  /** What to do where no edit is safe, in one lower-case sentence; by default the rule's help. */
  default String byHand(Finding finding) {
    return finding.help();
  }

  /** Whether one patch should mend a further finding along with the first. */
  default boolean belongTogether(Analysis analysis, Finding first, Finding other) {
    return false;
  }

  /**
   * The ways to mend findings that belong together, the best first. This method, and each of the
   * ways, throws {@link NoSafeEdit} where it does not apply.
   */
  List<Supplier<Patch>> ways(Analysis analysis, List<Finding> findings);

  /** Every way to the request that a finding stands at, the shortest first. */
  static List<Effect.Request> requestsAt(Analysis analysis, Finding finding) {
    List<Effect.Request> requests = new ArrayList<>(analysis.requests());
    requests.removeIf(request -> !Excerpts.request(request).equals(finding.span()));
    NoSafeEdit.unless(!requests.isEmpty(), "the request is not written out here");
    return requests;
  }
}
