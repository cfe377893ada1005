package dev.saveproof.analyzer.save;

import dev.saveproof.analyzer.effect.Context;
import dev.saveproof.analyzer.effect.Effect;
import dev.saveproof.analyzer.effect.Entry;
import dev.saveproof.analyzer.effect.Marks;
import dev.saveproof.analyzer.effect.Patterns;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Stat;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@code BindToClose} callback, walked in full as on a live server where requests succeed.
 *
 * @param blocker the statement that never ends, or the setting, that keeps the callback from being
 *     bound
 * @param pollsInVain whether its loops end at once, although the writes that it started are in
 *     flight
 */
public record CloseCallback(
    Entry entry, List<Effect> effects, @Nullable Site blocker, boolean pollsInVain) {
  /** A wait shorter than this is a token: a write takes about as long. */
  public static final double HOLDING_SECONDS = 1;

  private static final double FRAME_SECONDS = 1.0 / 60;

  /** Its first write of a save, in any thread. */
  public Effect.@Nullable Request writeOf(PlayerSave save) {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Request write && save.isSavedBy(write)) {
        return write;
      }
    }
    return null;
  }

  /** Whether it makes a request in its own thread, and so waits for it. */
  boolean awaitsRequest() {
    for (Effect effect : effects) {
      if (effect instanceof Effect.Request && effect.context().isInEntryThread()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether it waits, for a fixed time or for something to finish, and so holds the server open.
   */
  public boolean holdsServerFor(PlayerSave save) {
    return !(waitFor(save) < HOLDING_SECONDS);
  }

  /** Whether it stays until the writes of a save that it starts, if any, have had time to end. */
  public boolean awaits(PlayerSave save) {
    return holdsServerFor(save) || (writeOf(save) != null && awaitsRequest());
  }

  /** Whether it waits until a timer of this period has come round. */
  public boolean outlasts(PlayerSave save, double periodSeconds) {
    return waitsOpenEnded(save) || (holdsServerFor(save) && waitFor(save) >= periodSeconds);
  }

  /** Whether it waits until something has finished, and not only for a fixed time. */
  public boolean waitsOpenEnded(PlayerSave save) {
    return waitFor(save) == Double.POSITIVE_INFINITY;
  }

  /** How many seconds it waits in a way that can help a save; NaN if that is not known. */
  private double waitFor(PlayerSave save) {
    Effect.Request write = writeOf(save);
    boolean isAboutSave = write != null;
    double seconds = 0;
    for (Effect effect : effects) {
      if (effect == write && !save.isWrittenOnLeave()) {
        seconds = 0; // Nothing was in flight during the waits so far.
      }
      if (effect instanceof Effect.Yield wait
          && wait.context().isInEntryThread()
          && (isAboutSave || !isInHelperForEach(wait))) {
        if (wait.cause() == Effect.Yield.Cause.EVENT
            || (wait.isSleep() && !pollsInVain && isPolling(wait))) {
          return Double.POSITIVE_INFINITY;
        }
        seconds += wait.isSleep() ? Math.max(wait.seconds(), FRAME_SECONDS) * turns(wait) : 0;
      }
    }
    return seconds;
  }

  /**
   * What such a helper may wait for, such as a lock, is its own business, and often over at once.
   */
  private static boolean isInHelperForEach(Effect wait) {
    Context call = wait.context().inThread(Context.Kind.CALL);
    Context each = call == null ? null : call.inThread(Context.Kind.EACH);
    return each != null
        && wait instanceof Effect.Yield pause
        && Marks.has(pause.guardMarks(), each.loopMark());
  }

  private static boolean isPolling(Effect.Yield wait) {
    Set<Site> calls = new HashSet<>();
    for (Context link : wait.context().chain()) {
      if (link.kind() == Context.Kind.CALL && link.depth() > 1 && !calls.add(link.site())) {
        return true;
      }
    }
    return wait.context().inThread(Context.Kind.LOOP) != null;
  }

  /** How often a counted loop repeats a wait; NaN if that is not written out. */
  private static double turns(Effect.Yield wait) {
    Context counted = wait.context().inThread(Context.Kind.EACH);
    if (counted == null || !(counted.site().node() instanceof Stat.NumericFor loop)) {
      return 1;
    }
    return loop.from() instanceof Expr.Num from
            && loop.to() instanceof Expr.Num to
            && loop.step() == null
        ? to.value() - from.value() + 1
        : Double.NaN;
  }

  /** Its last wait, which is only a token if it does not hold the server. */
  public Effect.@Nullable Yield lastWait() {
    Effect.Yield last = null;
    for (Effect effect : effects) {
      last = effect instanceof Effect.Yield wait && wait.context().isInEntryThread() ? wait : last;
    }
    return last;
  }

  /** Why not all that it does is known. */
  @Nullable String unknown() {
    for (Effect effect : effects) {
      if (effect instanceof Effect.MissingCall call) {
        return "a BindToClose callback calls `"
            + Patterns.display(call.module())
            + "`, a module that is missing or does not parse";
      }
      if (effect instanceof Effect.Gap) {
        return "a BindToClose callback is too large to follow";
      }
    }
    return null;
  }
}
