package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.PlayerSave;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A lock that a join takes on a player save. Each question about it is answered once, when asked.
 */
public final class SessionLock {
  final Analysis analysis;
  final Stored stored;

  /** The record that the claim is made on, if a new player's join makes none. */
  final @Nullable Stored earlier;

  private final PlayerSave save;
  private final boolean refuses;
  private final @Nullable Site test;
  private final List<Site> checks = new ArrayList<>();
  private @Nullable List<Effect.Request> unchecked;
  private boolean isFenced;
  private @Nullable Tenure held;
  private Tenure.@Nullable Turn joining;
  private @Nullable Releases releases;
  private @Nullable Renewals renewals;

  SessionLock(
      Analysis analysis,
      PlayerSave save,
      @Nullable Stored earlier,
      Stored stored,
      boolean refuses,
      @Nullable Site test) {
    this.earlier = earlier;
    this.analysis = analysis;
    this.save = save;
    this.stored = stored;
    this.refuses = refuses;
    this.test = test;
  }

  public PlayerSave save() {
    return save;
  }

  /** The request that takes it. */
  public Effect.Request claim() {
    return stored.request();
  }

  /** Where a join looks at another server's lock. */
  public @Nullable Site test() {
    return test;
  }

  /** False if the latest server always takes it, and only stops the others' writes. */
  boolean refusesOthers() {
    return refuses;
  }

  /** The tests of the lock that stop a write. */
  public List<Site> checks() {
    uncheckedWrites();
    return checks;
  }

  public Releases releases() {
    if (releases == null) {
      releases = new Releases(this);
    }
    return releases;
  }

  public Renewals renewals() {
    if (renewals == null) {
      renewals = new Renewals(this);
    }
    return renewals;
  }

  boolean fencesWrites() {
    uncheckedWrites();
    return isFenced;
  }

  /** The writes of the save that go through after another server has taken the lock. */
  public List<Effect.Request> uncheckedWrites() {
    if (unchecked == null) {
      unchecked = new ArrayList<>();
      Tenure stolen = new Tenure(this, Snapshot.Holder.ANOTHER_SERVER);
      Tenure.Turn joined = stolen.join(save);
      if (stolen.hasClaimed()) {
        judge(joined);
        // A lock of its own key cannot be tested in the write, so a heartbeat's verdict counts.
        boolean isApart = !claim().canReach(save.address());
        for (Context start : isApart ? Starts.background(this, stolen) : List.<Context>of()) {
          stolen.run(start);
        }
        List<Effect.Request> seen = new ArrayList<>();
        for (Context start : stolen.visit().laterStarts()) {
          Trigger trigger = start.entry().trigger();
          if (trigger == Trigger.LEAVE || trigger == Trigger.CLOSE || hasNewWrite(start, seen)) {
            Tenure.Turn turn = stolen.tryOut(start);
            seen.addAll(turn.requests());
            judge(turn);
          }
        }
      }
      if (!refuses && !isFenced) {
        unchecked.clear();
      }
    }
    return unchecked;
  }

  /** Most of the ways to save end in one and the same write. */
  private boolean hasNewWrite(Context start, List<Effect.Request> seen) {
    boolean isSurveyed = false;
    for (Effect.Request write : save.writes()) {
      if (write.context().entry().function() == start.entry().function()) {
        isSurveyed = true;
        if (seen.stream()
            .noneMatch(
                known ->
                    known.site().equals(write.site())
                        && write.transform().containsAll(known.transform()))) {
          return true;
        }
      }
    }
    return !isSurveyed;
  }

  private void judge(Tenure.Turn turn) {
    boolean isStopped = true;
    for (Stored write : turn.writes()) {
      isStopped &= !(write.isChanged() && write.request().canReach(save.address()));
      if (overwrites(write, turn)) {
        Objects.requireNonNull(unchecked).add(write.request());
      }
    }
    Site check = turn.test();
    if (isStopped && check != null && !checks.contains(check)) {
      checks.add(check);
    }
    isFenced |= isStopped && turn.comparesToken();
  }

  /**
   * Tools that edit the record of someone who is offline hold no lock, and are not asked for one.
   */
  private boolean overwrites(Stored write, Tenure.Turn turn) {
    Effect.Request request = write.request();
    boolean isOfSession =
        switch (turn.start().entry().trigger()) {
          case START, JOIN, LEAVE, CLOSE, FRAME, RECEIPT -> true;
          default -> Marks.has(request.valueMarks(), Marks.LOADED);
        };
    return isOfSession
        && write.time() > StorePlan.START
        && request.operation().replaces()
        && request.canReach(save.address())
        && write.isChanged()
        && !write.isInDoubt();
  }

  /** A stay in which the lock remains this server's, just after its join. */
  Tenure held() {
    if (held == null) {
      held = new Tenure(this, Snapshot.Holder.THIS_SERVER);
      joining = held.join(save);
    }
    return held;
  }

  Tenure.Turn joining() {
    held();
    return Objects.requireNonNull(joining);
  }

  boolean isAt(Effect.Request request) {
    return request.canReach(stored.address());
  }

  /** Another server's join, some seconds after a write of the lock's record. */
  Contest contest(Stored record, double age) {
    return new Contest(analysis, save, stored, record, Snapshot.Holder.ANOTHER_SERVER, age);
  }
}
