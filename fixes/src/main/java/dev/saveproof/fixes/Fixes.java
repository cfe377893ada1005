package dev.saveproof.fixes;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.finding.Finding;
import dev.saveproof.fixes.autosave.AddAutosave;
import dev.saveproof.fixes.autosave.StaggerAutosave;
import dev.saveproof.fixes.load.CopyDefaults;
import dev.saveproof.fixes.load.CutOffFailedLoad;
import dev.saveproof.fixes.load.WaitForLoad;
import dev.saveproof.fixes.request.PassTheStore;
import dev.saveproof.fixes.request.ProtectRequests;
import dev.saveproof.fixes.request.TagWithUserId;
import dev.saveproof.fixes.retry.AdjustDelay;
import dev.saveproof.fixes.retry.BackOff;
import dev.saveproof.fixes.shutdown.AwaitFlush;
import dev.saveproof.fixes.shutdown.AwaitLeavers;
import dev.saveproof.fixes.shutdown.SaveOnLeave;
import dev.saveproof.fixes.shutdown.SaveOnShutdown;
import dev.saveproof.fixes.source.Fix;
import dev.saveproof.fixes.source.NoSafeEdit;
import dev.saveproof.fixes.transform.KeepMetadata;
import dev.saveproof.fixes.transform.MoveYieldOut;
import dev.saveproof.fixes.transform.ReturnNewValue;
import dev.saveproof.game.SourceFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Turns findings into edits. Nothing here runs the game: a proposal still has to be verified. */
public final class Fixes {
  private static final Map<String, Fix> BY_RULE = new LinkedHashMap<>();

  // Later fixes build on earlier ones: a failed load is cut off before errors are caught, and the
  // shutdown fixes reuse the leave handler.
  static {
    BY_RULE.put("invalid-request", new PassTheStore());
    BY_RULE.put("transform-returns-nothing", new ReturnNewValue());
    BY_RULE.put("yield-in-transform", new MoveYieldOut());
    BY_RULE.put("default-on-failed-load", new CutOffFailedLoad());
    BY_RULE.put("save-before-load", new WaitForLoad());
    BY_RULE.put("shared-default-table", new CopyDefaults());
    BY_RULE.put("unprotected-call", new ProtectRequests());
    BY_RULE.put("missing-leave-save", new SaveOnLeave());
    BY_RULE.put("missing-autosave", new AddAutosave());
    BY_RULE.put("missing-bind-to-close", new SaveOnShutdown());
    BY_RULE.put("unawaited-shutdown-flush", new AwaitFlush());
    BY_RULE.put("serial-shutdown-flush", new AwaitFlush());
    BY_RULE.put("shutdown-misses-pending-save", new AwaitLeavers());
    BY_RULE.put("unstaggered-autosave", new StaggerAutosave());
    BY_RULE.put("retry-without-backoff", new BackOff());
    BY_RULE.put("uncapped-backoff", AdjustDelay.cap());
    BY_RULE.put("retry-without-jitter", AdjustDelay.jitter());
    BY_RULE.put("missing-user-ids", new TagWithUserId());
    BY_RULE.put("transform-drops-metadata", new KeepMetadata());
  }

  private Fixes() {}

  /** The rules that have a fix, in the order in which to apply them. */
  public static List<String> rules() {
    return List.copyOf(BY_RULE.keySet());
  }

  /**
   * The remedies for findings that one of the {@link #rules} made on this analysis.
   *
   * <p>No two proposals touch the same file, so any candidates of different proposals can be
   * applied together. A finding that would need a file which is already taken is in no remedy:
   * analyse the patched game, and ask again.
   */
  public static List<Remedy> propose(String rule, Analysis analysis, List<Finding> findings) {
    Fix fix = BY_RULE.get(rule);
    if (fix == null) {
      throw new IllegalArgumentException(rule + " has no fix");
    }
    List<Remedy> remedies = new ArrayList<>();
    Set<SourceFile> taken = new HashSet<>();
    List<Finding> open = new ArrayList<>(findings);
    while (!open.isEmpty()) {
      Finding first = open.remove(0);
      List<Finding> group = new ArrayList<>(List.of(first));
      open.stream().filter(other -> fix.belongTogether(analysis, first, other)).forEach(group::add);
      Remedy remedy = remedy(fix, analysis, group);
      if (remedy instanceof Remedy.Refusal && group.size() > 1) {
        remedy = remedy(fix, analysis, List.of(first));
      }
      open.removeAll(remedy.findings());
      Set<SourceFile> files = files(remedy);
      if (Collections.disjoint(taken, files)) {
        taken.addAll(files);
        remedies.add(remedy);
      }
    }
    return remedies;
  }

  private static Remedy remedy(Fix fix, Analysis analysis, List<Finding> findings) {
    List<Patch> candidates = new ArrayList<>();
    String reason = "the code has no shape that this fix knows";
    try {
      for (Supplier<Patch> way : fix.ways(analysis, findings)) {
        try {
          Patch patch = way.get();
          if (candidates.stream().noneMatch(known -> known.edits().equals(patch.edits()))) {
            candidates.add(patch);
          }
        } catch (NoSafeEdit e) {
          reason = e.reason(); // The last way is the most general, and so has the deepest reason.
        } catch (RuntimeException e) {
          reason = "the fix failed on this code, which is a bug in saveproof (" + e + ")";
        }
      }
    } catch (NoSafeEdit e) {
      reason = e.reason();
    }
    return candidates.isEmpty()
        ? new Remedy.Refusal(List.copyOf(findings), reason, fix.byHand(findings.get(0)))
        : new Remedy.Proposal(List.copyOf(findings), List.copyOf(candidates));
  }

  private static Set<SourceFile> files(Remedy remedy) {
    Set<SourceFile> files = new HashSet<>();
    if (remedy instanceof Remedy.Proposal proposal) {
      for (Patch patch : proposal.candidates()) {
        patch.edits().forEach(edit -> files.add(edit.span().file()));
      }
    }
    return files;
  }
}
