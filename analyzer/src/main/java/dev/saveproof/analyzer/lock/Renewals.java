package dev.saveproof.analyzer.lock;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.index.Outline;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.platform.Trigger;
import dev.saveproof.analyzer.save.Visit;
import dev.saveproof.analyzer.traffic.Traffic;
import dev.saveproof.grammar.tree.Stat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** When a lock goes stale, and the timers that write it before or after that. */
public final class Renewals {
  /**
   * A timer that writes the lock's record.
   *
   * @param seconds its period; NaN if that is not known
   * @param renews whether the write puts the expiry off
   */
  public record Timer(Site site, double seconds, Effect.Request write, boolean renews) {}

  private final SessionLock lock;
  private final double expiry;
  private final List<Timer> timers = new ArrayList<>();
  private boolean isComplete;

  Renewals(SessionLock lock) {
    this.lock = lock;
    expiry = lock.refusesOthers() ? findExpiry() : Double.NaN;
    if (Double.isFinite(expiry) && lock.held().hasClaimed()) {
      findTimers();
    }
  }

  /** The seconds after which another server takes the lock: infinite if never, NaN if not known. */
  public double expiry() {
    return expiry;
  }

  public List<Timer> timers() {
    return timers;
  }

  /** Whether it certainly goes stale while its player is still there. */
  public boolean lapses() {
    for (Timer timer : timers) {
      if (timer.renews() && !(timer.seconds() >= expiry)) {
        return false;
      }
    }
    return isComplete;
  }

  /** Half a second more, so that {@code <} and {@code <=} give the same whole number. */
  private Contest.Verdict after(Stored record, double seconds) {
    return lock.contest(record, seconds + 0.5).firstTry();
  }

  private double findExpiry() {
    Contest last = lock.contest(lock.stored, Locks.LONG_AFTER);
    Visit.join(last);
    if (last.isRefusedForGood()) {
      return last.isInDoubt ? Double.NaN : Double.POSITIVE_INFINITY;
    }
    long held = 0;
    long taken = Long.MAX_VALUE;
    for (long age = 512; taken - held > 1; ) {
      Contest.Verdict verdict = after(lock.stored, (double) age);
      if (verdict == Contest.Verdict.UNCLEAR || age > Locks.LONG_AFTER) {
        return Double.NaN;
      }
      held = verdict == Contest.Verdict.REFUSED ? age : held;
      taken = verdict == Contest.Verdict.TAKES ? age : taken;
      age = taken == Long.MAX_VALUE ? age * 4 : (held + taken) / 2;
    }
    return taken > 1 ? (double) taken : Double.NaN;
  }

  private void findTimers() {
    List<Tenure.Turn> turns = new ArrayList<>(List.of(lock.joining()));
    for (Context start : Starts.background(lock, lock.held())) {
      turns.add(lock.held().tryOut(start));
    }
    Set<Site> periodic = new HashSet<>();
    Set<Site> timed = new HashSet<>();
    for (Tenure.Turn turn : turns) {
      for (Stored write : turn.writes()) {
        Site timer = lock.isAt(write.request()) ? timerOf(write.request(), turn) : null;
        if (timer != null) {
          periodic.add(write.request().site());
          timed.add(timer);
          boolean renews =
              expiry <= Tenure.LATER
                  || after(write, expiry - Tenure.LATER / 2) != Contest.Verdict.TAKES;
          timers.add(
              new Timer(timer, periodOf(write.request(), timer, turn), write.request(), renews));
        }
      }
    }
    isComplete = true;
    for (Effect.Request write : Starts.surveyed(lock)) {
      Context timer = lock.analysis.timers().timerOf(write);
      boolean isUnseen =
          write.trigger() == Trigger.EXPORT
              ? timers.isEmpty() && lock.claim().trigger() == Trigger.EXPORT
              : timer != null
                  && !(timer.kind() == Context.Kind.LOOP
                      ? timed.contains(timer.site())
                      : periodic.contains(write.site()))
                  && !lock.claim().context().sites().contains(timer.site());
      isComplete &= !isUnseen;
    }
    for (Site write : timers.isEmpty() ? Starts.memoryWrites(lock) : List.<Site>of()) {
      isComplete &= lock.claim().site().contains(write);
    }
  }

  /** The outermost loop or recursive call that goes round again after a write. */
  private static @Nullable Site timerOf(Effect.Request write, Tenure.Turn turn) {
    if (turn.start().entry().trigger() == Trigger.FRAME) {
      return turn.start().site();
    }
    Site recursion = null;
    for (Context link : write.context().chain()) {
      for (Effect effect : turn.effects()) {
        if (effect instanceof Effect.Repeat && effect.context().kind() == Context.Kind.CALL) {
          recursion = effect.site();
        } else if (effect instanceof Effect.Repeat
            && effect.context() == link
            && link.kind() == Context.Kind.LOOP) {
          return link.site();
        }
      }
    }
    return recursion;
  }

  private double periodOf(Effect.Request write, Site timer, Tenure.Turn turn) {
    double seconds = period(timer, turn);
    for (Context link : write.context().chain()) {
      if (link.kind() == Context.Kind.LOOP && link.site().equals(timer)) {
        return Traffic.leastPeriod(lock.analysis, link, write, seconds);
      }
    }
    return seconds;
  }

  /** The least that a turn takes: its waits, or the bound that a frame handler counts to. */
  private static double period(Site timer, Tenure.Turn turn) {
    boolean isLoop = timer.node() instanceof Stat;
    double longest = 0;
    double certain = 0;
    Set<Site> counted = new HashSet<>();
    for (Effect effect : turn.effects()) {
      Context loop = effect.context().inThread(Context.Kind.LOOP);
      boolean isOwn =
          isLoop
              ? loop != null
                  && loop.site().equals(timer)
                  && effect.context().inThread(Context.Kind.EACH)
                      == loop.inThread(Context.Kind.EACH)
              : !effect.context().isInLoop();
      if (effect instanceof Effect.Yield wait && wait.isSleep() && isOwn) {
        longest = Math.max(longest, wait.seconds());
        certain +=
            isLoop && isInBodyOf(timer, wait.site()) && counted.add(wait.site())
                ? wait.seconds()
                : 0;
      } else if (effect instanceof Effect.Comparison due
          && turn.start().entry().trigger() == Trigger.FRAME
          && due.context().depth() == 1
          && due.bound() > longest
          && due.bound() < StorePlan.START / 2) {
        longest = due.bound();
      }
    }
    return longest > 0 ? Math.max(longest, certain) : Double.NaN;
  }

  private static boolean isInBodyOf(Site loop, Site call) {
    Outline outline = call.outline();
    return outline.parent(call.node()) instanceof Stat.CallStatement statement
        && loop.unit() == call.unit()
        && Objects.requireNonNull(outline.parent(statement)).id() == loop.node().id();
  }
}
