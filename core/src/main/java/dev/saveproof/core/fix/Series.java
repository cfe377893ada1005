package dev.saveproof.core.fix;

import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.analyzer.finding.Level;
import dev.saveproof.core.check.Diagnostic;
import dev.saveproof.core.support.SaveproofException;
import dev.saveproof.fixes.Fixes;
import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.Remedy;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.SyntaxError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Patches that are applied one after another, each proposed for the game as the last one left it.
 * Only {@code check} has judged the patched game so far.
 */
final class Series {
  /** A patch, the faults that it is meant for, and the draft that it makes. */
  record Link(Patch patch, List<Fault> faults, Draft draft) {}

  private final Draft original;
  private final Policy policy;
  private final Attempts attempts;
  private final List<Link> links = new ArrayList<>();
  private final Map<Fault, Remedy.Refusal> refusals = new HashMap<>();

  Series(Draft original, Policy policy, Attempts attempts) {
    this.original = original;
    this.policy = policy;
    this.attempts = attempts;
    for (String rule : Fixes.rules()) {
      for (Map<Fault, Finding> open = open(rule); !open.isEmpty(); open = open(rule)) {
        advance(open);
      }
    }
  }

  List<Link> links() {
    return links;
  }

  /** The game with this many of the patches. */
  Draft draft(int patches) {
    return patches == 0 ? original : links.get(patches - 1).draft;
  }

  Draft last() {
    return draft(links.size());
  }

  Remedy.@Nullable Refusal refusalOf(Fault fault) {
    return refusals.get(fault);
  }

  /** The next faults to ask a patch for, each with the finding that it is now. */
  private Map<Fault, Finding> open(String rule) {
    List<Fault> wanted =
        Fault.in(original).stream()
            .filter(fault -> fault.rule().equals(rule) && policy.isWanted().test(fault.finding()))
            .filter(fault -> !attempts.isAbandoned(fault) && !refusals.containsKey(fault))
            .toList();
    Map<Fault, Diagnostic> survivors =
        wanted.isEmpty() ? Map.of() : Fault.survivors(original, last());
    Map<Fault, Finding> open = new LinkedHashMap<>();
    for (Fault fault : wanted) {
      Diagnostic now = survivors.get(fault);
      Fault first = open.isEmpty() ? fault : open.keySet().iterator().next();
      if (now != null && fault.place() == first.place() && attempts.mayShareAPatch(first, fault)) {
        open.put(fault, now.finding());
      }
    }
    return open;
  }

  /** Adds a link, or else learns something about at least one of the faults. */
  private void advance(Map<Fault, Finding> open) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("fixing was interrupted");
    }
    Remedy remedy = firstRemedy(open);
    List<Fault> faults =
        open.keySet().stream()
            .filter(fault -> remedy.findings().contains(open.get(fault)))
            .toList();
    if (remedy instanceof Remedy.Refusal refusal) {
      faults.forEach(fault -> refusals.put(fault, refusal));
      return;
    }
    List<Patch> candidates = ((Remedy.Proposal) remedy).candidates();
    int next = attempts.next(faults.get(0));
    if (next >= candidates.size()) {
      faults.forEach(attempts::abandon);
    } else if (policy.avoidsPlaceFiles()
        && candidates.get(next).edits().stream()
            .anyMatch(edit -> edit.span().file().embedding() != null)) {
      Remedy.Refusal refusal =
          new Remedy.Refusal(
              remedy.findings(),
              "the script lies inside a place or model file, which is never rewritten",
              "run this again without writing, and make the diff's changes in Studio");
      faults.forEach(fault -> refusals.put(fault, refusal));
    } else {
      tryOut(candidates.get(next), faults);
    }
  }

  private Remedy firstRemedy(Map<Fault, Finding> open) {
    Fault first = open.keySet().iterator().next();
    List<Finding> findings = List.copyOf(open.values());
    String reason = "no edit is known for code of this shape";
    try {
      for (Remedy remedy :
          policy
              .proposer()
              .propose(first.rule(), last().places().get(first.place()).analysis(), findings)) {
        if (!Collections.disjoint(remedy.findings(), findings)) {
          return remedy;
        }
      }
    } catch (RuntimeException bug) {
      // The other findings can still be mended.
      reason = SaveproofException.of("writing a patch", bug).getMessage();
    }
    return new Remedy.Refusal(findings.subList(0, 1), reason, first.finding().finding().help());
  }

  private void tryOut(Patch patch, List<Fault> faults) {
    Link link = new Link(patch, faults, last().with(patch));
    String objection = objectionTo(link);
    if (objection != null) {
      attempts.fail(faults, patch, Judgement.rejected(objection));
      return;
    }
    List<Fault> unshown =
        faults.stream()
            .filter(fault -> !policy.takesUnverified() && !Proof.isShown(original, fault))
            .toList();
    for (Fault fault : unshown) {
      attempts.fail(List.of(fault), patch, Proof.judge(original, link.draft, fault));
      attempts.abandon(fault);
    }
    if (unshown.isEmpty()) {
      links.add(link);
    }
  }

  private @Nullable String objectionTo(Link link) {
    for (FileChange change : link.draft.changesSince(last())) {
      SyntaxError error = change.after().parse().error();
      if (error != null) {
        return "the patched script does not parse: " + error.message();
      } else if (change.before().ownership() != SourceFile.Ownership.OWN) {
        return "the patch changes a library or a test";
      }
    }
    if (link.draft.places().size() != last().places().size()) {
      return "the patch changes which scripts make up a place";
    }
    for (int place : link.draft.placesChangedSince(last())) {
      String harm =
          Harm.toCheck(
              last().places().get(place),
              link.draft.places().get(place),
              link.faults.get(0).finding().rule().level() == Level.ERROR);
      if (harm != null) {
        return harm;
      }
    }
    boolean hasFewer = countAlike(link.draft, link) < countAlike(last(), link);
    return hasFewer
            && Collections.disjoint(Fault.survivors(original, link.draft).keySet(), link.faults)
        ? null
        : "check still reports it in the patched game";
  }

  private static long countAlike(Draft draft, Link link) {
    return Fault.in(draft).stream()
        .filter(fault -> fault.rule().equals(link.faults.get(0).rule()))
        .count();
  }
}
