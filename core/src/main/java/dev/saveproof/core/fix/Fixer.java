package dev.saveproof.core.fix;

import static java.util.Objects.requireNonNull;

import dev.saveproof.core.check.Remark;
import dev.saveproof.core.support.AtomicFile;
import dev.saveproof.core.support.Workers;
import dev.saveproof.fixes.Fixes;
import dev.saveproof.game.SourceFile;
import dev.saveproof.game.Unread;
import dev.saveproof.game.Workspace;
import dev.saveproof.runtime.verify.ProgressListener;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Mends the games of a workspace. */
public final class Fixer {
  private Fixer() {}

  public static FixResult fix(Workspace workspace, FixRequest request, ProgressListener listener) {
    return fix(workspace, request, Fixes::propose, listener);
  }

  static FixResult fix(
      Workspace workspace, FixRequest request, Proposer proposer, ProgressListener listener) {
    AtomicReference<FixResult> result = new AtomicReference<>();
    Runnable work = () -> result.set(mend(workspace, request, proposer, listener));
    Workers.runAll("fixing " + workspace.folder(), List.of(work));
    return requireNonNull(result.get());
  }

  private static FixResult mend(
      Workspace workspace, FixRequest request, Proposer proposer, ProgressListener listener) {
    Predicate<Remark> isWanted =
        remark -> request.asksFor(remark) && workspace.covers(remark.span().file());
    Policy policy =
        new Policy(isWanted::test, proposer, request.takesUnverified(), request.writes());
    Draft read = new Draft(workspace, listener);
    List<Fix> fixes = new ArrayList<>();
    // One fix can make another verifiable. The last round is what a second run would do: nothing.
    Round round = new Round(read, policy);
    for (Draft last = read; !round.result().equals(last); round = new Round(last, policy)) {
      fixes.addAll(round.applied(read));
      last = round.result();
    }
    fixes.addAll(round.withheld(read));
    fixes.sort(Comparator.comparing((Fix fix) -> !fix.isApplied()).thenComparing(Fix::status));

    List<FileChange> changes = round.result().changesSince(read);
    if (request.writes()) {
      AtomicFile.cleanUpBeside(workspace.files().stream().map(SourceFile::path).toList());
      PatchWriter.write(changes);
    }
    Set<List<Object>> seen = new HashSet<>();
    return new FixResult(
        workspace.folder(),
        workspace.scope(),
        // Places that share a file share its findings.
        fixes.stream().filter(fix -> seen.add(List.of(fix.rule(), fix.span()))).toList(),
        round.refused(read).stream()
            .filter(refusal -> seen.add(List.of(refusal.rule(), refusal.span())))
            .toList(),
        changes,
        request.writes(),
        read.places().stream()
            .flatMap(place -> place.check().undecided().stream())
            .filter(isWanted)
            .distinct()
            .toList(),
        unread(workspace, read));
  }

  /** A script that does not parse has no other finding, and must not pass for one that is sound. */
  private static List<Unread> unread(Workspace workspace, Draft read) {
    Stream<Unread> broken =
        read.places().stream()
            .flatMap(place -> place.check().diagnostics().stream())
            .filter(found -> found.rule().id().equals("syntax-error"))
            .filter(found -> workspace.covers(found.span().file()))
            .map(
                found ->
                    new Unread(
                        found.span().file().path(),
                        Unread.Kind.INVALID_FILE,
                        "does not parse: " + found.message()));
    return Stream.concat(workspace.unread().stream(), broken).distinct().toList();
  }
}
