package dev.saveproof.core.editor;

import static java.util.Objects.requireNonNull;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.fix.Fix;
import dev.saveproof.core.fix.FixStatus;
import dev.saveproof.core.fix.QuickFixes;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.fixes.Patch;
import dev.saveproof.game.Workspace;
import dev.saveproof.rules.RuleCatalogue;
import dev.saveproof.rules.RuleOutcome;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Verifies patches in the background, one at a time, for as long as the code stays as it is. */
final class Trials implements AutoCloseable {
  /** An editor asks for fixes at each key that is typed on a finding. */
  private static final long PATIENCE_MILLIS = 200;

  private final ScheduledThreadPoolExecutor thread = Daemon.named("saveproof-trials");
  private final Map<List<Object>, Trial> trials = new HashMap<>();
  private int lastId;

  /** A patch, and what came of it. */
  record Tried(Patch patch, FixStatus status, String evidence) {}

  /** The trial of a finding's candidates, of which the first is the likeliest to be kept. */
  record Trial(int id, Patch first, CompletableFuture<Tried> outcome, Future<?> work) {
    @Nullable Repair describe(Locator locator) {
      Tried tried = outcome.getNow(null);
      Patch patch = tried == null ? first : tried.patch;
      List<Change> changes = locator.changes(patch.edits());
      if (changes == null) {
        return null;
      }
      return tried == null
          ? new Repair(id, patch.summary(), null, "", changes)
          : new Repair(id, patch.summary(), tried.status, tried.evidence, changes);
    }
  }

  /** Starts one if need be. Null if the finding is not this place's, or has no patch. */
  @Nullable Trial of(Diagnostic shown, PlaceAnalysis place) {
    Path path = shown.span().file().path();
    List<Object> key = List.of(shown.rule().id(), path, shown.span().start());
    RuleOutcome outcome = place.outcomes.get(shown.rule().id());
    if (outcome != null && !trials.containsKey(key)) {
      for (Finding finding : outcome.findings()) {
        if (finding.span().file().path().equals(path)
            && finding.span().start() == shown.span().start()) {
          Diagnostic own =
              new Diagnostic(requireNonNull(RuleCatalogue.find(shown.rule().id())), finding);
          List<Patch> candidates = QuickFixes.propose(place.analysis, own);
          if (!candidates.isEmpty()) {
            trials.put(key, start(place.revision.workspace(), own, candidates));
          }
          break;
        }
      }
    }
    return trials.get(key);
  }

  @Nullable Trial numbered(int id) {
    return trials.values().stream().filter(trial -> trial.id == id).findFirst().orElse(null);
  }

  private Trial start(Workspace workspace, Diagnostic finding, List<Patch> candidates) {
    CompletableFuture<Tried> outcome = new CompletableFuture<>();
    Future<?> work =
        thread.schedule(
            () -> outcome.complete(best(workspace, finding, candidates)),
            PATIENCE_MILLIS,
            TimeUnit.MILLISECONDS);
    return new Trial(++lastId, candidates.get(0), outcome, work);
  }

  private static Tried best(Workspace workspace, Diagnostic finding, List<Patch> candidates)
      throws InterruptedException {
    Tried best = null;
    for (Patch patch : candidates) {
      Tried tried = verify(workspace, finding, patch);
      if (tried.status == FixStatus.VERIFIED) {
        return tried;
      }
      if (best == null || tried.status.compareTo(best.status) < 0) {
        best = tried;
      }
    }
    return requireNonNull(best);
  }

  private static Tried verify(Workspace workspace, Diagnostic finding, Patch patch)
      throws InterruptedException {
    Future<Fix> verification = QuickFixes.verify(workspace, finding, patch);
    try {
      Fix fix = verification.get();
      return new Tried(patch, fix.status(), fix.evidence());
    } catch (ExecutionException e) {
      SaveproofException cause =
          SaveproofException.of("verifying", Objects.requireNonNullElse(e.getCause(), e));
      return new Tried(patch, FixStatus.UNVERIFIED, cause.getMessage());
    } finally {
      verification.cancel(true);
    }
  }

  /** Ends them all, since what they show is about code that has changed. */
  void forget() {
    for (Trial trial : trials.values()) {
      trial.outcome.cancel(false);
      trial.work.cancel(true);
    }
    trials.clear();
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
