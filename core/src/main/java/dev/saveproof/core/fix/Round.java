package dev.saveproof.core.fix;

import static java.util.Objects.requireNonNull;

import dev.saveproof.fixes.Patch;
import dev.saveproof.fixes.Remedy;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds a series of patches and verifies it as a whole. When that fails, it finds the patch at
 * fault, and builds the series again without it.
 */
final class Round {
  private final Draft original;
  private final Policy policy;
  private final Attempts attempts = new Attempts();
  private Series series;

  Round(Draft original, Policy policy) {
    this.original = original;
    this.policy = policy;
    series = new Series(original, policy, attempts);
    // The cheapest questions first.
    while (blamesHarm(false) || blamesUselessPatches() || blamesHarm(true)) {
      series = new Series(original, policy, attempts);
    }
  }

  Draft result() {
    return series.last();
  }

  private boolean blamesHarm(boolean inScenarios) {
    for (int place : result().placesChangedSince(original)) {
      Examination before = original.places().get(place);
      Examination after = result().places().get(place);
      for (Harm harm :
          inScenarios ? Harm.toScenarios(before, after) : List.<Harm>of(Harm::toSaving)) {
        if (harm.in(before, after) != null) {
          blame(0, draft -> harm.in(before, draft.places().get(place)));
          return true;
        }
      }
    }
    return false;
  }

  /** Finds a patch before which the game has no problem, and after which it has. */
  private void blame(int soundPatches, Function<Draft, @Nullable String> problem) {
    int sound = soundPatches;
    int unsound = series.links().size();
    while (unsound - sound > 1) {
      int middle = (sound + unsound) / 2;
      if (problem.apply(series.draft(middle)) == null) {
        sound = middle;
      } else {
        unsound = middle;
      }
    }
    Series.Link culprit = series.links().get(sound);
    attempts.fail(
        culprit.faults(),
        culprit.patch(),
        Judgement.rejected(requireNonNull(problem.apply(culprit.draft()))));
  }

  private boolean blamesUselessPatches() {
    for (int i = 0; i < series.links().size(); i++) {
      Series.Link link = series.links().get(i);
      boolean isUseless = false;
      for (Fault fault : link.faults()) {
        if (objection(fault, result()) == null) {
          continue;
        }
        Judgement byItself = objection(fault, link.draft());
        if (byItself == null) {
          blame(
              i + 1,
              draft ->
                  objection(fault, draft) == null ? null : "it undoes the fix for " + fault.rule());
          return true;
        }
        attempts.fail(List.of(fault), link.patch(), byItself);
        isUseless = true;
      }
      if (isUseless) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Judgement objection(Fault fault, Draft patched) {
    Judgement judgement = Proof.judge(original, patched, fault);
    boolean isKept =
        judgement.status() == FixStatus.VERIFIED
            || (judgement.status() == FixStatus.UNVERIFIED && policy.takesUnverified());
    return isKept ? null : judgement;
  }

  /** The findings that are gone, with those that a patch for another rule took along. */
  List<Fix> applied(Draft read) {
    List<Fix> fixes = new ArrayList<>();
    Set<Fault> left = new LinkedHashSet<>(Fault.in(original));
    left.removeAll(Fault.survivors(original, result()).keySet());
    for (Series.Link link : series.links()) {
      Set<Fault> survivors = Fault.survivors(original, link.draft()).keySet();
      for (Fault fault : List.copyOf(left)) {
        if (!survivors.contains(fault) && left.remove(fault)) {
          Judgement judgement = Proof.judge(original, result(), fault);
          // The patch has been verified for another finding, so this one cannot reject it.
          fixes.add(
              fix(
                  read,
                  fault,
                  link.patch(),
                  judgement.status() == FixStatus.REJECTED
                      ? Judgement.unverified(judgement.reason())
                      : judgement,
                  true));
        }
      }
    }
    return fixes;
  }

  /** For a round that changed nothing: the best patch that each finding had. */
  List<Fix> withheld(Draft read) {
    List<Fix> fixes = new ArrayList<>();
    for (Fault fault : Fault.in(original)) {
      Attempts.Failure failure = attempts.best(fault);
      if (failure != null) {
        fixes.add(fix(read, fault, failure.patch(), failure.judgement(), false));
      }
    }
    return fixes;
  }

  /** Likewise, the findings that had none. */
  List<Unfixed> refused(Draft read) {
    List<Unfixed> refused = new ArrayList<>();
    for (Fault fault : Fault.in(original)) {
      Remedy.Refusal refusal = series.refusalOf(fault);
      if (refusal != null && attempts.best(fault) == null) {
        refused.add(
            new Unfixed(
                fault.rule(),
                original.tracedTo(read, fault.finding().span()),
                refusal.reason(),
                refusal.byHand()));
      }
    }
    return refused;
  }

  private Fix fix(Draft read, Fault fault, Patch patch, Judgement judgement, boolean isApplied) {
    return new Fix(
        fault.rule(),
        original.tracedTo(read, fault.finding().span()),
        judgement.status(),
        patch.summary(),
        judgement.reason(),
        fault.finding().finding().help(),
        isApplied);
  }
}
