package dev.saveproof.runtime.judge;

import dev.saveproof.game.SourceFile;
import dev.saveproof.runtime.engine.Journal;
import dev.saveproof.runtime.explain.Blockers;
import dev.saveproof.runtime.explain.Sources;
import dev.saveproof.runtime.probe.Evidence;
import dev.saveproof.runtime.probe.Findings;
import dev.saveproof.runtime.stage.Stage;
import dev.saveproof.runtime.verify.Blocker;
import dev.saveproof.runtime.verify.Loss;
import dev.saveproof.runtime.verify.Scenario;
import dev.saveproof.runtime.vm.Location;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds reasons to distrust a loss of unsaved progress: the code that would have saved it may have
 * been cut short by content that the simulation lacks.
 */
final class Doubts {
  private static final Pattern SAVING =
      Pattern.compile("(Set|Update)Async|(?i:(save|flush|commit|persist|write)\\w*\\s*[(,])");

  private final Evidence evidence;
  private final Set<SourceFile> saving;
  private final Set<SourceFile> bound;

  Doubts(Findings findings) {
    this.evidence = findings.evidence();
    this.bound =
        evidence.closeBindings().stream()
            .map(line -> line.program().file())
            .collect(Collectors.toSet());
    this.saving = Blockers.savingFiles(evidence);
  }

  @Nullable Blocker about(Scenario scenario, Stage stage, List<Loss> losses) {
    if (losses.stream().anyMatch(loss -> loss.kind() != Loss.Kind.UNSAVED)) {
      return null;
    }
    boolean hasClosed =
        scenario == Scenario.SHUTDOWN
            || scenario == Scenario.LAST_PLAYER_LEAVES
            || scenario == Scenario.RANDOM;
    return stage.world().journal().entries().stream()
        .filter(entry -> entry.time() <= stage.faultsEndedAt())
        .filter(entry -> entry.topic() == Journal.Topic.GAP_ERROR)
        .filter(
            gap ->
                (isNew(gap) && Blockers.touches(gap, saving))
                    || (hasClosed && (hidesCloseCallback(gap) || cutsCloseCallback(gap, stage)))
                    || (scenario == Scenario.CRASH && hidesTimer(gap)))
        .findFirst()
        .map(Blockers::of)
        .orElseGet(() -> scenario == Scenario.CRASH ? idleTimer(stage) : null);
  }

  /** A change made from outside may lack whatever tells the autosave that there is work to do. */
  private @Nullable Blocker idleTimer(Stage stage) {
    if (stage.knowledge().levers().stream()
        .allMatch(lever -> lever.move() != null || !lever.guided().isEmpty())) {
      return null;
    }
    List<Location> requestLines =
        stage.world().journal().requests().stream()
            .flatMap(request -> request.stack().stream())
            .distinct()
            .toList();
    for (Location timer : stage.world().servers().get(0).scheduler().timers()) {
      SourceFile file = timer.program().file();
      if (file != null && saving.contains(file)) {
        Map<Integer, String> loop = Sources.loopFrom(file, timer.line());
        boolean hasRequested =
            requestLines.stream()
                .anyMatch(
                    line -> line.program() == timer.program() && loop.containsKey(line.line()));
        if (!hasRequested && loop.values().stream().anyMatch(SAVING.asPredicate())) {
          return Blockers.idleTimer(timer);
        }
      }
    }
    return null;
  }

  private boolean isNew(Journal.Entry gap) {
    return evidence.troubles().stream().noneMatch(known -> known.text().equals(gap.text()));
  }

  /** Whether it ended a thread in a file whose {@code BindToClose} was then never reached. */
  private boolean hidesCloseCallback(Journal.Entry gap) {

    Predicate<SourceFile> isUnbound =
        file -> !bound.contains(file) && Sources.text(file).contains("BindToClose");
    return filesOf(gap).anyMatch(isUnbound)
        || (Blockers.touches(gap, saving) && saving.stream().anyMatch(isUnbound));
  }

  /** Whether it came while its server closed, in a file that has bound a callback for that. */
  private boolean cutsCloseCallback(Journal.Entry gap, Stage stage) {
    return Blockers.touches(gap, bound)
        && stage.world().servers().stream()
            .anyMatch(
                server ->
                    server.name().equals(gap.server())
                        && gap.time() >= server.shutdown().begunAt());
  }

  /** Whether it ended a thread in a file that saves, and that has a loop which waits. */
  private boolean hidesTimer(Journal.Entry gap) {
    return filesOf(gap)
        .filter(saving::contains)
        .map(Sources::text)
        .anyMatch(text -> text.contains("while") && text.contains("wait("));
  }

  private static Stream<SourceFile> filesOf(Journal.Entry entry) {
    return entry.stack().stream().map(line -> line.program().file()).filter(Objects::nonNull);
  }
}
