package dev.saveproof.core.fix;

import static dev.saveproof.core.fix.Parts.CARELESS_LOAD;
import static dev.saveproof.core.fix.Parts.ON_LEAVE;
import static dev.saveproof.core.fix.Parts.SAVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.fixes.Patch;
import dev.saveproof.game.Workspace;
import dev.saveproof.runtime.verify.ProgressListener;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class QuickFixesTest {
  private static Diagnostic failedLoadIn(Examination place) {
    return place.check().diagnostics().stream()
        .filter(finding -> finding.rule().id().equals("default-on-failed-load"))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aPatchIsProposedAtOnceAndVerifiedLater() throws Exception {
    Workspace workspace = new Bench(CARELESS_LOAD, SAVE, ON_LEAVE).workspace();
    Examination place = new Draft(workspace, ProgressListener.NONE).places().get(0);
    Diagnostic finding = failedLoadIn(place);
    Patch useless = Bench.patch(finding.span().file(), "warn(problem)", "print(problem)");

    assertThat(
            QuickFixes.verify(
                    workspace, finding, QuickFixes.propose(place.analysis(), finding).get(0))
                .get()
                .status())
        .isEqualTo(FixStatus.VERIFIED);
    assertThat(QuickFixes.verify(workspace, finding, useless).get().status())
        .isEqualTo(FixStatus.REJECTED);
  }

  @Test
  void cancellingEndsEveryThread() throws Exception {
    String busy = "while task.wait(1) do for _ = 1, 2000000 do end end";
    Workspace workspace = new Bench(CARELESS_LOAD, SAVE, ON_LEAVE, busy).workspace();
    Examination place = new Draft(workspace, ProgressListener.NONE).places().get(0);
    Diagnostic finding = failedLoadIn(place);
    Set<Thread> before = Thread.getAllStackTraces().keySet();

    Future<Fix> verification =
        QuickFixes.verify(workspace, finding, QuickFixes.propose(place.analysis(), finding).get(0));
    List<Thread> started = List.of();
    while (started.stream().noneMatch(thread -> thread.getName().equals("saveproof-verify"))
        && !verification.isDone()) {
      Thread.sleep(1);
      started =
          Thread.getAllStackTraces().keySet().stream()
              .filter(
                  thread -> thread.getName().startsWith("saveproof-") && !before.contains(thread))
              .toList();
    }
    assertThat(verification.cancel(true)).isTrue();
    for (Thread thread : started) {
      thread.join(60_000);
      assertThat(thread.isAlive()).isFalse();
    }
  }
}
