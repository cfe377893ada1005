package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.save.PlayerSave;
import dev.saveproof.analyzer.save.Visit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The session lock of each player save, if it has one. */
public final class Locks {
  /** Far past any expiry. */
  static final double LONG_AFTER = 1 << 26;

  private static final int MAX_CANDIDATES = 3;

  private final Analysis analysis;
  private final List<SessionLock> locks = new ArrayList<>();
  private final List<PlayerSave> unlocked = new ArrayList<>();

  private Locks(Analysis analysis) {
    this.analysis = analysis;
    for (PlayerSave save : analysis.playerSaves()) {
      SessionLock lock = canClaim(save) ? find(save) : null;
      if (lock == null) {
        unlocked.add(save);
      } else {
        locks.add(lock);
      }
    }
  }

  public static Locks of(Analysis analysis) {
    return analysis.facts(Locks.class, Locks::new);
  }

  public List<SessionLock> all() {
    return locks;
  }

  /** The saves that a second server would load and write while the first still has them. */
  public List<PlayerSave> unlocked() {
    return unlocked;
  }

  /** Whether loading can write anything, so that most games need no walk. */
  private boolean canClaim(PlayerSave save) {
    Entry loading = save.loads().get(0).context().entry();
    if (MemoryStores.of(analysis).writers.contains(loading.function())) {
      return true;
    }
    for (Effect effect : analysis.effects()) {
      if (effect instanceof Effect.Request write
          && write.context().entry() == loading
          && write.operation().replaces()
          && !write.addresses().get(0).isOrdered()
          && (Marks.has(write.valueMarks(), Marks.SERVER)
              || !save.isSavedBy(write)
              || analysis.timers().timerOf(write) == null)) {
        return true;
      }
    }
    return false;
  }

  private @Nullable SessionLock find(PlayerSave save) {
    Tenure first = new Tenure(analysis, save, null, Snapshot.Holder.THIS_SERVER);
    for (Stored claim : candidates(save, first.join(save).writes())) {
      Contest contest = contest(save, claim, Snapshot.Holder.ANOTHER_SERVER, 1);
      boolean refuses = refuses(save, claim, contest);
      SessionLock lock = new SessionLock(analysis, save, claim, refuses, contest.test);
      if (refuses || (claim.hasToken() && lock.fencesWrites())) {
        return lock;
      }
    }
    return null;
  }

  /** The writes of a join that could be a claim: one for each record, those with a token first. */
  private static List<Stored> candidates(PlayerSave save, List<Stored> writes) {
    List<Stored> candidates = new ArrayList<>();
    for (boolean byToken : List.of(true, false)) {
      for (Stored write : writes) {
        boolean isNew = candidates.size() < MAX_CANDIDATES && !write.isRemoval();
        for (Stored known : candidates) {
          isNew &= !known.address().canMatch(write.address());
        }
        boolean canBeClaim =
            byToken
                ? write.hasToken()
                : write.value().canTellOfUse()
                    || write.metadata().canTellOfUse()
                    || !write.request().canReach(save.address());
        if (isNew && canBeClaim) {
          candidates.add(write);
        }
      }
    }
    return candidates;
  }

  private Contest contest(PlayerSave save, Stored claim, Snapshot.Holder holder, double age) {
    return new Contest(analysis, save, claim, claim, holder, age);
  }

  /**
   * Whether a fresh claim of another server's does something to a join that an idle record does
   * not.
   */
  private boolean refuses(PlayerSave save, Stored claim, Contest contest) {
    boolean saves = goesOnToSave(save, contest);
    boolean isApart = !claim.request().canReach(save.address());
    boolean isCancelled =
        claim.hasToken() && contest.isCancelled() && (!isApart || contest.isInDoubt);
    if (contest.test == null
        || (saves && contest.kicks().isEmpty() && !contest.triesAgain() && !isCancelled)) {
      return false;
    }
    Contest control =
        new Contest(
            analysis,
            save,
            claim,
            isApart ? claim.removed() : claim,
            Snapshot.Holder.NOBODY,
            LONG_AFTER);
    return (goesOnToSave(save, control) && !saves)
        || !control.kicks().containsAll(contest.kicks())
        || (contest.triesAgain() && !control.triesAgain())
        || (isCancelled && !control.isCancelled());
  }

  /** Walks a contested join, and the first way of saving after it. */
  private static boolean goesOnToSave(PlayerSave save, Contest contest) {
    Visit visit = Visit.join(contest);
    List<Context> starts = visit.laterStarts();
    if (starts.isEmpty()) {
      return true;
    }
    contest.writes.clear();
    visit.tryOut(starts.get(0));
    for (Stored write : contest.writes) {
      if (write.isChanged() && write.request().canReach(save.address())) {
        return true;
      }
    }
    return false;
  }
}
