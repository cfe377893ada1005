package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Program;
import dev.saveproof.analyzer.platform.Operation;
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
  private final List<Effect.Request> unclear = new ArrayList<>();
  private final List<PlayerSave> unlocked = new ArrayList<>();

  private Locks(Analysis analysis) {
    this.analysis = analysis;
    for (PlayerSave save : analysis.playerSaves()) {
      if (!canClaim(save) || !find(save)) {
        unlocked.add(save);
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

  /** Writes that sign a record, where what another server makes of that could not be followed. */
  public List<Effect.Request> unclear() {
    return unclear;
  }

  /** Whether loading can write anything, so that most games need no walk. */
  private boolean canClaim(PlayerSave save) {
    Entry loading = save.loads().get(0).context().entry();
    if (MemoryStores.of(analysis).writers.contains(loading.function())
        || !Doormen.of(analysis).isEmpty()) {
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

  /** Whether the save has a lock, or may have one. */
  private boolean find(PlayerSave save) {
    Tenure.Turn join = new Tenure(analysis, save, null).join(save);
    List<Stored> writes = new ArrayList<>(join.writes());
    // A join that is too large to follow seems to write everything, and is dear to contest.
    if (join.effects().stream().anyMatch(Effect.Gap.class::isInstance)) {
      writes.removeIf(write -> !write.hasToken());
    }
    if (find(save, null, writes)) {
      return true;
    }
    // Some joins only make a new player's record, and lock that of one who returns.
    Program program = analysis.world().flow().program();
    Stored made = writes.isEmpty() ? null : writes.get(0);
    return made != null
        && !made.hasToken()
        && !(program.uses("JobId").isEmpty() && program.uses("GenerateGUID").isEmpty())
        && find(save, made, new Tenure(analysis, save, made).join(save).writes());
  }

  private boolean find(PlayerSave save, @Nullable Stored earlier, List<Stored> writes) {
    for (Stored claim : candidates(save, writes)) {
      Contest contest =
          new Contest(analysis, save, claim, claim, Snapshot.Holder.ANOTHER_SERVER, 1);
      boolean refuses = refuses(save, claim, contest);
      boolean isSigned = claim.hasToken() && claim.request().canReach(save.address());
      SessionLock lock = new SessionLock(analysis, save, earlier, claim, refuses, contest.test);
      if (refuses || (isSigned && lock.fencesWrites())) {
        locks.add(lock);
        return true;
      }
      boolean mayCancel =
          isSigned && claim.request().operation() == Operation.UPDATE && contest.isCancelled();
      if (contest.isInDoubt && (contest.comparesToken || mayCancel)) {
        unclear.add(claim.request());
        return true;
      }
    }
    return false;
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
    // A lock that is a table is still there without its token, and lets in only its holder.
    List<Snapshot.Holder> holders =
        isApart || !claim.hasToken()
            ? List.of(Snapshot.Holder.NOBODY)
            : List.of(Snapshot.Holder.NOBODY, Snapshot.Holder.THIS_SERVER);
    Stored idle = isApart ? claim.removed() : claim;
    for (Snapshot.Holder holder : holders) {
      Contest control = new Contest(analysis, save, claim, idle, holder, LONG_AFTER);
      if ((goesOnToSave(save, control) && !saves)
          || !control.kicks().containsAll(contest.kicks())
          || (contest.triesAgain() && !control.triesAgain())
          || (isCancelled && !control.isCancelled())) {
        return true;
      }
    }
    return false;
  }

  /** Walks a contested join, and the first way of saving after it. */
  private static boolean goesOnToSave(PlayerSave save, Contest contest) {
    Visit visit = Visit.join(contest);
    List<Context> starts = visit.laterStarts();
    if (starts.isEmpty()) {
      return true;
    }
    for (Effect effect : visit.tryOut(starts.get(0))) {
      if (effect instanceof Effect.Request write
          && write.operation().replaces()
          && write.canReach(save.address())
          && (write.storesValue() || write.operation() == Operation.UPDATE)) {
        return true;
      }
    }
    return false;
  }
}
