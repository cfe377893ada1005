package dev.saveproof.core.check;

import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.support.ExitStatus;
import dev.saveproof.game.Unread;
import java.nio.file.Path;
import java.util.List;

/**
 * Everything that a check has to say.
 *
 * @param folder the folder of the first game
 * @param scope the path that was asked about; for several, that folder
 * @param diagnostics worst first
 * @param ownScripts how many scripts were checked
 * @param otherScripts how many belong to libraries or tests, and so are not reported on
 */
public record CheckResult(
    Path folder,
    Path scope,
    FailOn failOn,
    List<Diagnostic> diagnostics,
    List<OpenQuestion> undecided,
    List<Unread> unread,
    int ownScripts,
    int otherScripts,
    Withheld withheld) {

  public int count(Level level) {
    int count = 0;
    for (Diagnostic diagnostic : diagnostics) {
      count += diagnostic.level() == level ? 1 : 0;
    }
    return count;
  }

  public ExitStatus status() {
    if (!diagnostics.isEmpty() && failOn.includes(diagnostics.get(0).level())) {
      return ExitStatus.FOUND;
    }
    for (OpenQuestion question : undecided) {
      if (question.couldLoseData() && failOn.includes(question.level())) {
        return ExitStatus.UNDECIDED;
      }
    }
    return ExitStatus.PASSED;
  }
}
