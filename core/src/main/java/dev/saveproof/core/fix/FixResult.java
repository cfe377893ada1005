package dev.saveproof.core.fix;

import dev.saveproof.core.check.OpenQuestion;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.game.Unread;
import java.nio.file.Path;
import java.util.List;

/**
 * Everything that {@code fix} has to say.
 *
 * @param scope the path that was asked about
 * @param wasWritten whether the changes are on disk
 * @param undecided where a rule that has a fix could not be decided, so that none was tried
 */
public record FixResult(
    Path folder,
    Path scope,
    List<Fix> fixes,
    List<Unfixed> refusals,
    List<FileChange> changes,
    boolean wasWritten,
    List<OpenQuestion> undecided,
    List<Unread> unread) {

  public long count(FixStatus status) {
    return fixes.stream().filter(fix -> fix.status() == status).count();
  }

  /** How many findings the changes do not mend. */
  public long left() {
    return refusals.size() + fixes.stream().filter(fix -> !fix.isApplied()).count();
  }

  /** Passes only if the files on disk are left without a finding that was looked at. */
  public ExitStatus status() {
    if (left() > 0 || (!changes.isEmpty() && !wasWritten)) {
      return ExitStatus.FOUND;
    }
    return undecided.stream().anyMatch(OpenQuestion::couldLoseData)
        ? ExitStatus.UNDECIDED
        : ExitStatus.PASSED;
  }
}
