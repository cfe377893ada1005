package dev.saveproof.core.verify;

import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.game.Unread;
import dev.saveproof.runtime.verify.Verdict;
import java.nio.file.Path;
import java.util.List;

/**
 * Everything that a verification has to say.
 *
 * @param scenarios each with the worst verdict of the places
 */
public record VerifyResult(
    Path folder,
    VerifyRequest request,
    List<ScenarioReport> scenarios,
    List<PlaceReport> places,
    List<Unread> unread) {

  public long count(Verdict verdict) {
    return scenarios.stream().filter(scenario -> scenario.verdict() == verdict).count();
  }

  public ExitStatus status() {
    if (count(Verdict.LOSS) > 0) {
      return ExitStatus.FOUND;
    }
    return count(Verdict.INCONCLUSIVE) > 0 ? ExitStatus.UNDECIDED : ExitStatus.PASSED;
  }

  /** Whether reports must say which place they mean. */
  public boolean namesPlaces() {
    return places.size() > 1 || request.place() != null;
  }
}
