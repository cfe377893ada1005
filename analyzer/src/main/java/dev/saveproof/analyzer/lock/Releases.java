package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Method;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.CloseCallback;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether each way out of a stay gives a lock up, judged by whether another server can then join.
 */
public final class Releases {
  /** A way in which a stay ends. */
  public enum Exit {
    LEAVE,
    /** Leaving with nothing to save. */
    LEAVE_UNCHANGED,
    SHUTDOWN,
    LEAVE_DURING_LOAD
  }

  /**
   * A way out after which the lock is certainly still held.
   *
   * @param handler what runs then, if anything does
   * @param write its write of the lock's record, if it makes one
   */
  public record Leak(Exit exit, @Nullable Entry handler, Effect.@Nullable Request write) {}

  /** A request that gives the lock up. */
  public record Release(Effect.Request write) {}

  private final SessionLock lock;
  private final List<Leak> leaks = new ArrayList<>();
  private final List<Release> releases = new ArrayList<>();

  Releases(SessionLock lock) {
    this.lock = lock;
    if (!lock.refusesOthers() || !lock.held().hasClaimed()) {
      return;
    }
    leave();
    // A game that never lets go has one fault, and not three.
    if (leaks.isEmpty()) {
      shutDown();
      leaveDuringLoad();
    }
  }

  public List<Leak> leaks() {
    return leaks;
  }

  public List<Release> releases() {
    return releases;
  }

  private void leave() {
    Tenure held = lock.held();
    List<Context> starts = Starts.exits(lock, held, Trigger.LEAVE);
    int handlers = starts.size();
    starts.addAll(Starts.background(lock, held));
    List<Tenure.Turn> turns = held.tryOut(starts);
    if (frees(turns)) {
      held.idle(true);
      if (!frees(held.tryOut(starts))) {
        leaks.add(new Leak(Exit.LEAVE_UNCHANGED, releases.get(0).write().context().entry(), null));
      }
      held.idle(false);
      return;
    }
    if (!isFullySeen(Trigger.LEAVE, turns)
        || (joinAwaitsSignal() && frees(List.of(lock.joining())))) {
      return;
    }
    // A join may go on until its player has left, and let go then.
    if (!frees(afterLeavingDuringLoad(List.of()).subList(0, 1))
        || releases.get(0).write().context().chain().stream().noneMatch(this::outlastsStay)) {
      releases.clear();
      leaks.add(leak(Exit.LEAVE, turns.subList(0, handlers)));
    }
  }

  /** Whether the join waits for a signal, which may be its player's leaving. */
  private boolean joinAwaitsSignal() {
    for (Effect effect : lock.joining().effects()) {
      if (effect instanceof Effect.Yield wait
          && wait.site().node() instanceof Expr.MethodCall call
          && Method.named(call.name()) == Method.AWAIT_SIGNAL) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether the ordinary join never returns from a call, as when it waits there for its player to
   * go.
   */
  private boolean outlastsStay(Context call) {
    for (Effect effect : lock.joining().effects()) {
      Context loop = effect.context().parent();
      if (effect instanceof Effect.Repeat && loop != null && loop.site().equals(call.site())) {
        return true;
      }
    }
    return false;
  }

  private void shutDown() {
    Tenure held = lock.held();
    List<Context> starts = Starts.exits(lock, held, Trigger.CLOSE);
    int callbacks = starts.size();
    starts.addAll(Starts.background(lock, held));
    List<Tenure.Turn> turns = held.tryOut(starts);
    if (frees(turns) || !isFullySeen(Trigger.CLOSE, turns)) {
      return;
    }
    Leak leak = leak(Exit.SHUTDOWN, turns.subList(0, callbacks));
    boolean leavesItToLeaving = false;
    for (Tenure.Turn turn : turns.subList(0, callbacks)) {
      for (Effect effect : turn.effects()) {
        leavesItToLeaving |= effect instanceof Effect.Kick;
      }
    }
    for (CloseCallback callback : lock.analysis.shutdown().bound(lock.save())) {
      leavesItToLeaving |=
          callback.writeOf(lock.save()) == null && callback.holdsServerFor(lock.save());
    }
    if (!leavesItToLeaving && lock.analysis.shutdown().unknown(lock.save()) == null) {
      leaks.add(leak);
    }
  }

  private void leaveDuringLoad() {
    List<Entry> handlers = Starts.handlers(lock, Trigger.LEAVE);
    handlers.addAll(0, Starts.bookkeepers(lock));
    List<Tenure.Turn> turns = afterLeavingDuringLoad(handlers);
    if (!frees(turns) && !hasGap(turns)) {
      Entry handler = releases.isEmpty() ? null : releases.get(0).write().context().entry();
      leaks.add(
          new Leak(
              Exit.LEAVE_DURING_LOAD,
              handler != null && handler.trigger() == Trigger.LEAVE ? handler : null,
              null));
    }
  }

  /** The join first. */
  private List<Tenure.Turn> afterLeavingDuringLoad(List<Entry> handlers) {
    Tenure left = new Tenure(lock, Snapshot.Holder.THIS_SERVER);
    left.leaveDuringLoad(handlers);
    List<Tenure.Turn> turns = new ArrayList<>(List.of(left.join(lock.save())));
    List<Context> starts =
        left.leaveWaits()
            ? Starts.exits(lock, left, Trigger.LEAVE)
            : Starts.connected(left, Trigger.LEAVE);
    starts.addAll(Starts.background(lock, left));
    turns.addAll(left.tryOut(starts));
    return turns;
  }

  private boolean frees(List<Tenure.Turn> turns) {
    for (Tenure.Turn turn : turns) {
      for (Stored write : turn.writes()) {
        if (lock.isAt(write.request())
            && (write.isRemoval()
                || lock.contest(write, 1.5).firstTry() != Contest.Verdict.REFUSED)) {
          releases.add(new Release(write.request()));
          return true;
        }
      }
    }
    return false;
  }

  /** Whether the walks reached each request with which such a handler can change the lock. */
  private boolean isFullySeen(Trigger trigger, List<Tenure.Turn> turns) {
    Set<Site> seen = new HashSet<>();
    boolean callsMissingCode = false;
    for (Tenure.Turn turn : turns) {
      for (Effect.Request request : turn.requests()) {
        if (turn.start().entry().trigger() == trigger && lock.isAt(request)) {
          seen.add(request.site());
        }
      }
      for (Effect effect : turn.effects()) {
        callsMissingCode |= effect instanceof Effect.MissingCall;
      }
    }
    for (Effect.Request write : Starts.surveyed(lock)) {
      if (write.trigger() == trigger && !seen.contains(write.site())) {
        return false;
      }
    }
    return !hasGap(turns) && !(callsMissingCode && seen.isEmpty());
  }

  private static boolean hasGap(List<Tenure.Turn> turns) {
    for (Tenure.Turn turn : turns) {
      for (Effect effect : turn.effects()) {
        if (effect instanceof Effect.Gap) {
          return true;
        }
      }
    }
    return false;
  }

  /** Blames the handler that touches the lock, or else the one that saves. */
  private Leak leak(Exit exit, List<Tenure.Turn> turns) {
    Leak leak = new Leak(exit, null, null);
    for (Tenure.Turn turn : turns) {
      for (Effect.Request request : turn.requests()) {
        if (request.operation().replaces() && lock.isAt(request)) {
          leak = new Leak(exit, turn.start().entry(), request);
        } else if (leak.handler() == null) {
          leak = new Leak(exit, turn.start().entry(), null);
        }
      }
    }
    return leak;
  }
}
