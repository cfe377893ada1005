package dev.saveproof.core.fix;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.core.support.Workers;
import dev.saveproof.fixes.Fixes;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.Remedy;
import dev.saveproof.game.Workspace;
import dev.saveproof.runtime.verify.ProgressListener;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Fixes for an editor: patches at once, and their verification later. */
public final class QuickFixes {

  private QuickFixes() {}

  /** The unverified patches for a finding that was made on this analysis, the best first. */
  public static List<Patch> propose(Analysis analysis, Diagnostic finding) {
    String rule = finding.rule().id();
    List<Remedy> remedies =
        Fixes.rules().contains(rule)
            ? Fixes.propose(rule, analysis, List.of(finding.finding()))
            : List.of();
    return remedies.stream()
        .flatMap(
            remedy ->
                remedy instanceof Remedy.Proposal proposal
                    ? proposal.candidates().stream()
                    : Stream.empty())
        .toList();
  }

  /**
   * Verifies one patch on a thread of its own, which {@code cancel(true)} ends. It analyses the
   * game for itself, so the caller can go on using their analysis.
   *
   * @param workspace the one whose files the finding and the patch point into
   */
  public static Future<Fix> verify(Workspace workspace, Diagnostic finding, Patch patch) {
    FutureTask<Fix> task = new FutureTask<>(() -> judge(workspace, finding, patch));
    Workers.thread("saveproof-fix", task).start();
    return task;
  }

  private static Fix judge(Workspace workspace, Diagnostic finding, Patch patch) {
    String rule = finding.rule().id();
    Draft read = new Draft(workspace, ProgressListener.NONE);
    Policy policy =
        new Policy(
            other -> other.rule().id().equals(rule) && other.span().equals(finding.span()),
            (unusedRule, unusedAnalysis, findings) ->
                List.of(new Remedy.Proposal(findings, List.of(patch))),
            true,
            false);
    Round round = new Round(read, policy);
    return Stream.concat(round.applied(read).stream(), round.withheld(read).stream())
        .filter(fix -> fix.rule().equals(rule) && fix.span().equals(finding.span()))
        .findFirst()
        .orElseThrow(() -> new SaveproofException("this workspace has no such finding"));
  }
}
